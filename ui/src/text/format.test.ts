import { expect, test } from 'vitest';
import { count, identity, relative, span } from './format';

test.each([
  [0, '0ms'],
  [350, '350ms'],
  [999.7, '1s'],
  [59_600, '1m'],
  [185_000, '3m 5s'],
  [3_605_000, '1h'],
  [93_600_000, '1d 2h'],
])('%d ms reads %s', (milliseconds, text) => expect(span(milliseconds)).toBe(text));

test.each([
  ['2027-01-02T11:59:30Z', 'just now'],
  ['2027-01-02T12:00:01Z', 'just now'],
  ['2027-01-02T11:54:10Z', '5m ago'],
  ['2027-01-02T12:00:20Z', 'in 20s'],
  ['2027-01-04T06:00:00Z', 'in 1d 18h'],
  ['2027-04-02T11:59:58Z', 'in 90d'],
])('at noon, %s reads %s', (timestamp, text) =>
  expect(relative(timestamp, Date.parse('2027-01-02T12:00:00Z'))).toBe(text),
);

test('counts agree with their noun', () => {
  expect([0, 1, 1200].map((n) => count(n, 'todo'))).toEqual(['0 todos', '1 todo', '1,200 todos']);
});

test('an identity splits at its first colon only', () => {
  expect(identity('http:a:b')).toEqual({ adapter: 'http', name: 'a:b' });
  expect(identity('owner')).toEqual({ adapter: '', name: 'owner' });
});
