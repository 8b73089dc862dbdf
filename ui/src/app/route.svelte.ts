// Where the owner is: the screen, and what the todo list is showing.
import type { TodoStatus } from '../api/generated';

export type ScreenName =
  | 'Overview'
  | 'Todos'
  | 'Queues'
  | 'Agents'
  | 'Senders'
  | 'Webhooks'
  | 'Schedules'
  | 'Activity'
  | 'Doctor'
  | 'Settings';

export interface TodoFilter {
  queue: string;
  status: TodoStatus | '';
  search: string;
}

const everything: TodoFilter = { queue: '', status: '', search: '' };

export const route = $state({
  screen: 'Overview' as ScreenName,
  filter: { ...everything },
  todo: undefined as string | undefined,
});

export function go(screen: ScreenName) {
  route.screen = screen;
  route.todo = undefined;
}

export function showTodos(filter: Partial<TodoFilter> = {}) {
  go('Todos');
  route.filter = { ...everything, ...filter };
}

export function showTodo(id: string) {
  if (route.screen !== 'Todos') showTodos();
  route.todo = id;
}
