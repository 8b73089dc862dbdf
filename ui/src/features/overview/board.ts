// What the patch board shows: three columns of jacks, and the cords between them.
import type { Activity, Endpoint, Launcher, Queue, Sender } from '../../api/generated';
import type { Tone } from '../../components/types';
import { identity, number } from '../../text/format';
import { HEALTH } from '../queues/health';

export interface Jack {
  id: string;
  name: string;
  /** For a source, its adapter. */
  kind: string;
  state: string;
  tone: Tone;
}

/** `busy` carries work now; `ready` has someone listening; `quiet` is only allowed or was used. */
export type Load = 'quiet' | 'ready' | 'busy';

export interface Cord {
  from: string;
  to: string;
  load: Load;
}

export interface Facts {
  activity: Activity;
  queues: Queue[];
  endpoints: Endpoint[];
  senders: Sender[];
  launchers: Launcher[];
}

/** How long a source counts as sending after its last message. */
const SENDING_MS = 10_000;
const URGENCY: Tone[] = ['bad', 'warn', 'live', 'good', 'neutral'];

const sum = <T>(items: T[], amount: (item: T) => number) =>
  items.reduce((total, item) => total + amount(item), 0);
const unique = <T>(items: T[]) => [...new Set(items)];
const active = <T extends Endpoint | Sender>(grants: T[]) =>
  grants.filter(({ state }) => state === 'active');

export function sources({ activity, senders }: Facts, now: number): [Jack[], Cord[]] {
  const cords = activity.inflows.map(({ user_id, queue, last_at }): Cord => {
    return {
      from: user_id,
      to: queue,
      load: now - Date.parse(last_at) < SENDING_MS ? 'busy' : 'quiet',
    };
  });
  for (const { subject, channel } of active(senders)) {
    const from = `http:${subject}`;
    const drawn = cords.some((cord) => cord.from === from && cord.to === channel);
    if (channel && !drawn) cords.push({ from, to: channel, load: 'quiet' });
  }
  const ids = unique([
    ...cords.map(({ from }) => from),
    ...active(senders).map(({ subject }) => `http:${subject}`),
  ]);
  const jacks = ids.sort().map((id): Jack => {
    const { adapter, name } = identity(id);
    const sent = sum(activity.inflows, ({ user_id, count }) => (user_id === id ? count : 0));
    return {
      id,
      name: { ui: 'You', cli: 'Your terminal' }[adapter] ?? name,
      kind: adapter,
      state: sent ? `${number(sent)} sent` : 'Nothing sent',
      tone: cords.some(({ from, load }) => from === id && load === 'busy') ? 'live' : 'neutral',
    };
  });
  return [jacks, cords];
}

export function queues(facts: Facts): Jack[] {
  return facts.queues.map(({ name, health, pending, claimed, held }) => {
    const counts = Object.entries({ claimed, pending, held }).filter(([, amount]) => amount);
    const parts = counts.map(([status, amount]) => `${number(amount)} ${status}`);
    if (health !== 'working' && (health !== 'idle' || !parts.length))
      parts.unshift(HEALTH[health].label);
    return {
      id: name,
      name,
      kind: 'queue',
      state: parts.slice(0, 2).join(' · '),
      tone: HEALTH[health].tone,
    };
  });
}

export function agents({ activity, endpoints, launchers }: Facts): [Jack[], Cord[]] {
  const cords: Cord[] = [];
  const names = unique(active(endpoints).map(({ agent }) => agent));
  const jacks = names.sort().map((name): Jack => {
    const own = active(endpoints).filter(({ agent }) => agent === name);
    const launcher = launchers.find(({ agent }) => agent === name);
    const holdings = activity.holdings.filter(({ agent }) => agent === name);
    const listening = own.filter((endpoint) =>
      endpoint.launcher ? launcher?.state === 'active' : endpoint.listening,
    );

    for (const queue of unique(own.flatMap((endpoint) => endpoint.queues))) {
      const busy = holdings.some((holding) => holding.queue === queue);
      const ready = listening.some((endpoint) => endpoint.queues.includes(queue));
      cords.push({ from: queue, to: name, load: busy ? 'busy' : ready ? 'ready' : 'quiet' });
    }

    const jack = (state: string, tone: Tone) => ({
      id: name,
      name,
      kind: launcher ? 'launcher' : 'mcp',
      state,
      tone,
    });
    if (holdings.length)
      return jack(`Working on ${number(sum(holdings, ({ count }) => count))}`, 'live');
    if (launcher?.state === 'paused') return jack('Paused', 'warn');
    if (listening.length) return jack(launcher ? 'Ready to launch' : 'Listening', 'good');
    return jack('Not listening', 'neutral');
  });
  return [jacks, cords];
}

/** The `room` jacks that matter most, in their own order so that none jumps about. */
export function fit(jacks: Jack[], room: number): Jack[] {
  const kept = jacks
    .toSorted((a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone))
    .slice(0, room);
  return jacks.filter((jack) => kept.includes(jack));
}

/** Orders jacks by where their cords end in the `next` column, so that few cords cross. */
export function untangle(jacks: Jack[], cords: Cord[], next: Jack[]): Jack[] {
  const height = ({ id }: Jack) => {
    const rows = cords
      .filter(({ from }) => from === id)
      .map(({ to }) => next.findIndex((jack) => jack.id === to));
    return rows.length ? sum(rows, (row) => row) / rows.length : next.length;
  };
  return jacks.toSorted((a, b) => height(a) - height(b));
}
