// The only way out of the page: the server's operations, and what the desktop shell does for it.
import { invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import type { Operations, Topic } from './generated';

export type OperationName = keyof Operations;
export type Input<N extends OperationName> = Operations[N]['input'];
export type Output<N extends OperationName> = Operations[N]['output'];

export function call<N extends OperationName>(name: N, input: Input<N>): Promise<Output<N>> {
  return invoke('call', { name, input });
}

export async function onChange(changed: (topics: Topic[]) => void): Promise<void> {
  await listen<Topic[]>('changed', (event) => changed(event.payload));
}

export const shell = {
  copy: (text: string): Promise<void> => invoke('copy', { text }),
  openUrl: (url: string): Promise<void> => invoke('open_url', { url }),
  chooseFolder: (): Promise<string | null> => invoke('choose_folder'),
  chooseBackupFile: (name: string): Promise<string | null> =>
    invoke('choose_backup_file', { name }),
  startsAtLogin: (): Promise<boolean> => invoke('starts_at_login'),
  startAtLogin: (enabled: boolean): Promise<void> => invoke('start_at_login', { enabled }),
  quit: (): Promise<void> => invoke('quit'),
};

/** The sentence to show for anything that was thrown. */
export function messageOf(thrown: unknown): string {
  const described = typeof thrown === 'object' && thrown !== null && 'message' in thrown;
  return String(described ? thrown.message : thrown);
}
