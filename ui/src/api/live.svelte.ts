// Reads that keep themselves current: the server pushes what changed, and they read again.
import { untrack } from 'svelte';
import { call, messageOf, onChange, type Input, type Output } from './client';
import type { Topic } from './generated';
import { Readers } from './readers';

const HEALTH = ['todos', 'queues', 'grants', 'launchers', 'settings'] as const;

/** What makes each read stale. */
const TOPICS = {
  status: [...HEALTH, 'session'],
  'attention.list': HEALTH,
  activity: ['todos'],
  'runs.list': ['todos'],
  'runs.get': ['todos'],
  'runs.output': ['todos', 'launchers', 'output'],
  'queue.list': ['todos', 'queues', 'grants'],
  'agent.list': ['grants'],
  'endpoint.list': ['grants', 'todos'],
  'sender.list': ['grants'],
  'refusal.list': ['refusals'],
  'launcher.list': ['launchers', 'grants', 'todos'],
  'launcher.presets': [],
  'client.list': ['launchers', 'grants'],
  doctor: [],
  'schedule.list': ['sources'],
  'schedule.preview': [],
  'webhook.list': ['sources', 'grants', 'settings'],
  'webhook.deliveries': ['sources'],
  'lan.get': ['settings'],
  'session.get': ['session'],
  'approval.list': ['approvals'],
  'audit.list': [...HEALTH, 'sources', 'session'],
  'settings.get': ['settings'],
} as const satisfies Record<string, readonly Topic[]>;

type Read = keyof typeof TOPICS;

export interface Live<T> {
  readonly data: T | undefined;
  readonly error: string | undefined;
  readonly loading: boolean;
  reload(): void;
}

const readers = new Readers();

export function followChanges(): Promise<void> {
  return onChange((topics) => readers.notify(topics));
}

/**
 * Reads now, and again when `input` or the data changes, for as long as the component lives.
 * While `frozen`, only a new input reads again, and changes are caught up with afterwards.
 */
export function live<N extends Read>(
  name: N,
  input: () => Input<N> = () => ({}) as Input<N>,
  frozen: () => boolean = () => false,
): Live<Output<N>> {
  let data = $state.raw<Output<N>>();
  let error = $state<string>();
  let loading = $state(true);
  let missed = $state(false);
  let reload = () => {};
  // As text, so that an equal input is not a new one.
  const request = $derived(JSON.stringify(input()));

  $effect(() => {
    const asked = JSON.parse(request) as Input<N>;
    const reader = readers.add(TOPICS[name], {
      async read(current) {
        loading = true;
        const outcome = await call(name, asked).then(
          (answer) => ({ answer, problem: undefined }),
          (thrown: unknown) => ({ answer: data, problem: messageOf(thrown) }),
        );
        if (current()) [data, error, loading] = [outcome.answer, outcome.problem, false];
      },
      wanted: () => !(missed = untrack(frozen)),
    });
    reload = reader.reload;
    return reader.remove;
  });

  $effect(() => {
    if (!missed || frozen()) return;
    missed = false;
    reload();
  });

  return {
    get data() {
      return data;
    },
    get error() {
      return error;
    },
    get loading() {
      return loading;
    },
    reload: () => reload(),
  };
}
