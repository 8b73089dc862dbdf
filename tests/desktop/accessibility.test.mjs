import assert from 'node:assert/strict';
import test from 'node:test';
import { busyDay } from './support/busy-day.mjs';
import { workspace } from './support/desktop.mjs';
import { tourDetails, tourScreens } from './support/tour.mjs';

const SCROLLS_SIDEWAYS = `return [...document.querySelectorAll('body *')]
  .filter((element) => getComputedStyle(element).overflowX === 'auto' && element.scrollWidth > element.clientWidth)
  .map((element) => element.className)`;

test('every screen and dialog passes axe in both themes, and fits the smallest window', async (t) => {
  const { desk, page } = await workspace(t);
  await desk.resize(900, 600);
  async function check(name) {
    await page.assertAccessible(name);
    assert.doesNotMatch(await page.text(), /could not (load|be drawn)/i, name);
    assert.deepEqual(await page.run(SCROLLS_SIDEWAYS), [], name);
  }

  await tourScreens(page, check);
  const todos = await busyDay(desk);
  await tourScreens(page, check);
  await tourDetails(page, todos, check);
});
