import { count } from '../../text/format';

/** What ending a credential does to the work under way, for a confirmation. */
export function interruption(holding: number): string {
  const held = holding
    ? `This interrupts ${count(holding, 'todo')} in progress, which will go back to the queue.`
    : 'It is working on nothing just now.';
  return `${held} Anything that it sent and that is unfinished is held or stopped.`;
}
