import { expect, test } from 'vitest';
import type { Endpoint, Sender } from '../../api/generated';
import { agents, fit, sources, type Facts, type Jack } from './board';

const nothing: Facts = {
  activity: { buckets: [], inflows: [], holdings: [] },
  queues: [],
  endpoints: [],
  senders: [],
  launchers: [],
};

test('a cord is busy only on the queue whose work the agent holds', () => {
  const endpoint = { agent: 'ada', state: 'active', queues: ['docs', 'review'], listening: 1 };
  const [jacks, cords] = agents({
    ...nothing,
    endpoints: [endpoint, { ...endpoint, agent: 'gone', state: 'revoked' }] as Endpoint[],
    activity: { ...nothing.activity, holdings: [{ agent: 'ada', queue: 'review', count: 2 }] },
  });
  expect(jacks.map(({ name, state }) => [name, state])).toEqual([['ada', 'Working on 2']]);
  expect(cords.map(({ from, load }) => [from, load])).toEqual([
    ['docs', 'ready'],
    ['review', 'busy'],
  ]);
});

test('a pinned sender has one cord, which goes quiet after it stops sending', () => {
  const facts = {
    ...nothing,
    senders: [{ subject: 'ci', channel: 'review', state: 'active' }] as Sender[],
    activity: {
      ...nothing.activity,
      inflows: [
        { user_id: 'http:ci', queue: 'review', count: 3, last_at: new Date(0).toISOString() },
      ],
    },
  };
  const loads = (now: number) => sources(facts, now)[1].map(({ load }) => load);
  expect([loads(1000), loads(60_000)]).toEqual([['busy'], ['quiet']]);
});

test('when jacks do not fit, those in trouble or at work stay', () => {
  const jacks = ['neutral', 'live', 'neutral', 'warn'].map((tone, id) => ({ id: `${id}`, tone }));
  expect(fit(jacks as Jack[], 2).map(({ id }) => id)).toEqual(['1', '3']);
});
