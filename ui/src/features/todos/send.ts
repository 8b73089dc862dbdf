import { call } from '../../api/client';
import type { Message } from '../../api/generated';

/** Queues the owner's message, and gives its todo's id as soon as that is on disk. */
export async function send(message: Message): Promise<string | undefined> {
  const { run } = await call('send', { message: { ...message, async: true, literal: true } });
  return run?.id;
}
