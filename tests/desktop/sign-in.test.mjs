import assert from 'node:assert/strict';
import test from 'node:test';
import { startKeyring } from '../support/keyring.mjs';
import { freePort } from '../support/port.mjs';
import { browse, startProvider } from '../support/provider.mjs';
import { until } from '../support/wait.mjs';
import { desktop, workspace } from './support/desktop.mjs';

const SIGNED_OUT = 'Sign in to Switchboard';

/** Presses Sign in, and gives the address that the app hands to the browser. */
async function begin(desk) {
  const before = desk.opened.length;
  await desk.page.click('Sign in');
  return until(() => desk.opened[before]);
}

async function fillIn({ page }, { issuer, clientId }) {
  await page.fill({ Issuer: issuer, 'Client ID': clientId, 'Redirect port': await freePort() });
}

async function signedInAsAlice(t) {
  const provider = await startProvider(t);
  const { desk, page } = await workspace(t, 'Settings');
  await page.click('Link an identity');
  await fillIn(desk, provider);
  await browse(await begin(desk), 'alice');
  await page.sees('Signed in as Alice');
  return { desk, page, provider };
}

test('the first run signs in at a provider, and the keyring carries the session over a restart', async (t) => {
  const provider = await startProvider(t, { secret: 'a-client-secret' });
  const desk = await desktop(t);
  await startKeyring(t, desk);
  let page = await desk.drive();
  await page.click('Sign in with a provider');
  await page.fill({ Provider: 'Google' });
  assert.equal(await page.value('Issuer'), 'https://accounts.google.com');
  await page.fill({ Provider: 'Any issuer', 'Client secret': 'a-client-secret' });
  await fillIn(desk, provider);
  const shown = await page.code('Redirect URI');

  const address = await begin(desk);
  assert.equal(new URL(address).searchParams.get('redirect_uri'), shown);
  await browse(address, 'alice');
  await page.sees('Who should do the work?');
  await page.click('Skip set-up');
  await page.sees('Alice', 'Screens');

  await desk.stopApp();
  page = await desk.drive();
  await page.go('Settings');
  await page.sees('Signed in as Alice');
  await page.sees('Kept in this computer’s keyring');
});

test('signed out, the window shows only the sign-in screen, and only the owner gets past it', async (t) => {
  const { desk, page } = await signedInAsAlice(t);
  await desk.agent('private-name');
  await page.click('Sign out');
  await page.sees(SIGNED_OUT);
  await page.assertAccessible('the sign-in screen');
  assert.doesNotMatch(await page.text(), /Overview|private-name/);
  assert.equal(
    (await page.invoke('call', { name: 'runs.list', input: {} })).error.error,
    'forbidden',
  );

  await begin(desk);
  await page.click('Cancel sign-in');
  await browse(await begin(desk), 'mallory');
  await until(() => page.run('return document.querySelector("[role=alert]")'), 'the refusal');
  assert.equal((await desk.json('status')).signed_in, false);

  await browse(await begin(desk), 'alice');
  await page.sees('Alice', 'Screens');
});

test('with the provider gone the tray still revokes, and a reset gives the folder back', async (t) => {
  const { desk, page, provider } = await signedInAsAlice(t);
  const [first, second] = [await desk.agent('first'), await desk.agent('second')];
  await page.click('Sign out');
  await provider.stop();
  await page.click('Sign in');
  await until(() => page.run('return document.querySelector("[role=alert]")'), 'the failure');

  await desk.panel.click('first', 'Revoke');
  await until(async () => (await first.rpc('tools/list')).status === 401);
  assert.equal((await second.rpc('tools/list')).status, 200);

  const asking = desk.cli(['reset-owner', '--yes']);
  await page.click('Deny');
  assert.equal((await asking).code, 4);
  await page.sees(SIGNED_OUT);

  await page.click('Reset owner…');
  await page.click('Reset and revoke');
  await page.sees('No identity is linked');
  assert.equal((await second.rpc('tools/list')).status, 401);
});

test('the owner moves to another provider while signed in', async (t) => {
  const { desk, page } = await signedInAsAlice(t);
  const next = await startProvider(t);
  await page.click('Change provider');
  await fillIn(desk, next);
  await browse(await begin(desk), 'alice');
  await page.sees(next.issuer, 'Account');
  assert.equal((await desk.json('status')).owner.issuer, next.issuer);
});
