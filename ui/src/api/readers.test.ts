import { expect, test, vi } from 'vitest';
import { Readers } from './readers';

function slowReader() {
  const readers = new Readers();
  const reads: { finish: () => void; current: () => boolean }[] = [];
  const { remove } = readers.add(['todos'], {
    read: (current) => new Promise((finish) => reads.push({ finish, current })),
    wanted: () => true,
  });
  return { readers, reads, remove };
}

test('a burst of changes during a read makes one more read', async () => {
  const { readers, reads } = slowReader();
  for (let change = 0; change < 1000; change++) readers.notify(['todos']);
  reads[0]?.finish();
  await vi.waitFor(() => expect(reads).toHaveLength(2));
  reads[1]?.finish();
  await Promise.resolve();
  expect(reads).toHaveLength(2);
});

test('other topics read nothing', async () => {
  const { readers, reads } = slowReader();
  reads[0]?.finish();
  await Promise.resolve();
  readers.notify(['grants']);
  expect(reads).toHaveLength(1);
});

test('a removed reader is told that its answer is no longer wanted', () => {
  const { reads, remove } = slowReader();
  expect(reads[0]?.current()).toBe(true);
  remove();
  expect(reads[0]?.current()).toBe(false);
});
