import { expect, test } from 'vitest';
import type { Todo } from '../../api/generated';
import { followUp } from './follow-up';

const todo = (fields: Partial<Todo>) => ({ id: 'td_1', queue: 'review', ...fields }) as Todo;

test('a sender’s turns travel as history, and the owner’s own are left to the server', () => {
  const message = followUp('And now?', [
    todo({ user_id: 'http:ci', thread: 'pr-12', text: 'Review', reply: 'Two bugs' }),
    todo({ user_id: 'ui:owner', thread: 'pr-12', text: 'Which?', reply: 'These' }),
  ]);
  expect(message).toEqual({
    text: 'And now?',
    channel: 'review',
    thread: 'pr-12',
    history: [
      { role: 'user', text: 'Review' },
      { role: 'assistant', text: 'Two bugs' },
    ],
  });
});

test('a todo with no thread starts one, and is its history even when the owner sent it', () => {
  const message = followUp('More', [todo({ user_id: 'ui:owner', text: 'Hello' })]);
  expect(message.thread).toBe('td_1');
  expect(message.history).toEqual([{ role: 'user', text: 'Hello' }]);
});
