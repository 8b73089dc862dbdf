import type { HistoryEntry, Message, Todo } from '../../api/generated';
import { identity } from '../../text/format';

export const isOwners = (todo: Todo) => identity(todo.user_id).adapter === 'ui';

/** A todo with no thread is continued in one that is named after it. */
export const threadOf = (todo: Todo) => todo.thread ?? todo.id;

function exchange({ text = '', reply }: Todo): HistoryEntry[] {
  const request = { role: 'user', text } as const;
  return reply == null ? [request] : [request, { role: 'assistant', text: reply }];
}

/**
 * The message that continues `turns` (whole todos, oldest first). The server shows the agent the
 * owner's own earlier turns of the thread, so the rest must travel as history.
 */
export function followUp(text: string, turns: [Todo, ...Todo[]]): Message {
  const [first] = turns;
  const unseen = turns.filter((turn) => !(isOwners(turn) && turn.thread));
  const history = [...(first.history ?? []), ...unseen.flatMap(exchange)];
  return { text, channel: first.queue, thread: threadOf(first), history };
}
