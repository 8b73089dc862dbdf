// Every screen and dialog in turn. `look` is called on each with its name.
import { Key } from 'selenium-webdriver';

const SCREENS = {
  Overview: ['New todo'],
  Todos: [],
  Queues: ['Add queue'],
  Agents: ['Vend endpoint', 'Add launcher'],
  Senders: ['Add sender'],
  Webhooks: ['Add webhook'],
  Schedules: ['Add schedule'],
  Activity: [],
  Doctor: [],
  Settings: ['Link an identity', 'Turn on', 'Revoke everything…'],
};

export async function tourScreens(page, look) {
  for (const screen of Object.keys(SCREENS)) {
    await page.go(screen);
    await look(screen);
  }
}

export async function tourDetails(page, { answered, running }, look) {
  const visit = async (name, shown) => {
    await page.sees(shown);
    await page.loaded();
    await look(name);
    await page.type(Key.ESCAPE);
  };
  for (const [screen, openers] of Object.entries(SCREENS)) {
    for (const opener of openers) {
      await page.go(screen);
      await page.click(opener);
      await visit(opener, 'Cancel');
    }
  }
  await page.click('Commands');
  await visit('Palette', 'Go to Todos');

  await page.go('Todos');
  await page.click(answered);
  await visit('Answered todo', 'two problems');
  await page.click(running);
  await visit('Running todo', 'running 214 tests');

  await page.go('Agents');
  await page.submit('Vend endpoint', { Agent: 'planner', Queues: 'review' }, 'Vend');
  await visit('Reveal', 'Credential');
  await page.click('Done');
}
