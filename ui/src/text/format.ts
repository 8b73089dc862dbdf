// Numbers, times and lists as people read them.

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const numbers = new Intl.NumberFormat('en');
const lists = new Intl.ListFormat('en-GB');
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const number = (value: number) => numbers.format(value);
export const list = (items: string[]) => lists.format(items);
export const moment = (timestamp: string) => moments.format(new Date(timestamp));
export const count = (value: number, noun: string) =>
  `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
export const dollars = (value: number) => `$${value.toFixed(value < 0.1 ? 4 : 2)}`;
export const json = (value: unknown) => JSON.stringify(value, null, 2);
export const words = (typed: string) => typed.split(/[\s,]+/).filter(Boolean);

const UNITS = [
  [DAY, 'd'],
  [HOUR, 'h'],
  [MINUTE, 'm'],
  [1, 's'],
] as const;

/** The largest unit or two of a length of time: `350ms`, `42s`, `3m 5s`, `2d`. */
export function span(milliseconds: number, units: 1 | 2 = 2): string {
  if (milliseconds < 999.5) return `${Math.max(0, Math.round(milliseconds))}ms`;
  const seconds = Math.round(milliseconds / 1000);
  const first = UNITS.findIndex(([size]) => seconds >= size);
  const shown = UNITS.slice(first, first + units);
  let left = seconds;
  return shown
    .flatMap(([size, unit]) => {
      const whole = Math.floor(left / size);
      left %= size;
      return whole ? [`${whole}${unit}`] : [];
    })
    .join(' ');
}

/** `just now`, `5m ago`, `in 90d`. */
export function relative(timestamp: string, now: number): string {
  const ahead = Date.parse(timestamp) - now;
  if (ahead > 2 * DAY * 1000) return `in ${Math.round(ahead / DAY / 1000)}d`;
  if (ahead >= 1500) return `in ${span(ahead, ahead > DAY * 1000 ? 2 : 1)}`;
  return -ahead < MINUTE * 1000 ? 'just now' : `${span(-ahead, 1)} ago`;
}

/** `http:ci` is `ci`, by way of `http`. */
export function identity(id: string): { adapter: string; name: string } {
  const colon = id.indexOf(':');
  return { adapter: id.slice(0, Math.max(colon, 0)), name: id.slice(colon + 1) };
}
