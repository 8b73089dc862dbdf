// The page in the real window, driven as a person would: by the names of things.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import axe from 'axe-core';
import { Key } from 'selenium-webdriver';
import { within } from '../../support/wait.mjs';
import { retry } from './retry.mjs';

/** These run in the page. What is on top, a dialog or a menu, is all that a person can reach. */
const IN_PAGE = `
  const [name, group] = arguments;
  const top = [...document.querySelectorAll('[aria-modal], [role=menu]')].at(-1) ?? document.body;
  const scope = group ? [...top.querySelectorAll('[aria-label]')].filter((e) => e.ariaLabel === group) : [top];
  const all = (selector) => scope.flatMap((part) => [...part.querySelectorAll(selector)]).filter((e) => e.checkVisibility());
  const words = (element) => element.innerText.trim().replace(/\\s+/g, ' ');
  const names = (element) => [element.ariaLabel, words(element), ...[...element.querySelectorAll('span, code')].map(words)];
  const usable = (element) => !element.disabled && element.ariaDisabled !== 'true';
`;

/** A form can move as its data arrives. A person who sees a click miss clicks again. */
const AIM = `
  const [element] = arguments;
  element.scrollIntoView({ block: 'nearest' });
  window.missed = false;
  const judge = ({ target }) =>
    (window.missed = element.isConnected && !element.contains(target) && !element.ariaHasPopup);
  removeEventListener('click', window.judge, true);
  addEventListener('click', (window.judge = judge), { once: true, capture: true });
`;

/** The window sets what the server puts in backticks as code. */
const asShown = (sentence) => sentence.replaceAll('`', '');

export class Page {
  constructor(driver) {
    this.driver = driver;
    // Selenium itself would wait for ever.
    const execute = driver.execute.bind(driver);
    driver.execute = (command) => within(execute(command), `WebDriver's ${command.getName()}`);
  }

  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  #find(what, script, name, group, use = (found) => found) {
    const look = async () => {
      const found = await this.run(`${IN_PAGE} return ${script}`, name, group);
      return found && use(found);
    };
    return retry(`${what} “${name}”`, look).catch(async (cause) => {
      throw new Error(
        `${cause.message}\nThe window shows:\n${(await this.text()).replace(/\s+/g, ' ')}`,
      );
    });
  }

  /** Clicks a button, link, menu item or choice; within the row or section `group`, if given. */
  async click(name, group) {
    const clickable = 'button, a, summary, label:has(input), [role=menuitem], input[aria-label]';
    const script = `all('${clickable}').find((e) => names(e).includes(name) && usable(e))`;
    await this.#find('the control', script, name, group, async (element) => {
      await this.run(AIM, element);
      await element.click();
      // A click may also have closed the window.
      return !(await this.run('return window.missed').catch(() => false));
    });
  }

  field(label) {
    const script = `all('input, textarea, select').find((e) => e.ariaLabel === name || [...e.labels].some((l) => words(l) === name))`;
    return this.#find('the field', script, label);
  }

  /** Types into fields, or picks from them, by label. */
  async fill(values) {
    for (const [label, value] of Object.entries(values)) {
      const field = await this.field(label);
      if ((await field.getTagName()) === 'select') {
        const script = 'return [...arguments[0].options].find((o) => o.text === arguments[1])';
        await (await retry(`the option “${value}”`, () => this.run(script, field, value))).click();
      } else {
        await this.run('arguments[0].focus(); arguments[0].select()', field);
        await this.type(value === '' ? Key.BACK_SPACE : String(value));
      }
    }
  }

  async value(label) {
    return this.run('return arguments[0].value', await this.field(label));
  }

  /** Opens a form with one button, fills it in, and submits it with another. */
  async submit(opener, values, verb) {
    await this.click(opener);
    await this.fill(values);
    await this.click(verb);
  }

  type(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  chord(key) {
    return this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }

  async go(screen) {
    await this.click(screen, 'Screens');
    await this.loaded();
  }

  loaded() {
    return retry('the screen to load', () =>
      this.run('return !document.querySelector("[aria-busy]")'),
    );
  }

  text() {
    return this.run('return document.body.innerText');
  }

  /** Waits for text on top; within the row or section `group`, if given. */
  sees(sentence, group) {
    const text = asShown(sentence);
    return this.#find('the text', 'scope.some((part) => words(part).includes(name))', text, group);
  }

  gone(text) {
    return this.#find('the end of', '!words(document.body).includes(name)', asShown(text));
  }

  /** The text of the code block with this label. */
  code(label) {
    const script = `all('figure').find((e) => e.ariaLabel === name)?.querySelector('pre').textContent`;
    return this.#find('the code block', script, label);
  }

  focused() {
    return this.run(
      'const { ariaLabel, innerText } = document.activeElement; return ariaLabel ?? innerText.trim()',
    );
  }

  /** A command of the shell, called as the page's own script would. Gives `{ value }` or `{ error }`. */
  invoke(command, input) {
    const script =
      'return __TAURI_INTERNALS__.invoke(...arguments).then((value) => ({ value }), (error) => ({ error }))';
    return this.run(script, command, input);
  }

  /** Sets the scene with an operation, as the owner at the window. */
  async call(name, input = {}) {
    const { value, error } = await this.invoke('call', { name, input });
    assert.equal(error, undefined, `${name}: ${JSON.stringify(error)}`);
    return value;
  }

  async inBothThemes(look) {
    for (const theme of ['light', 'dark']) {
      await this.run('document.documentElement.dataset.theme = arguments[0]', theme);
      await look(theme);
    }
  }

  async assertAccessible(what) {
    await this.loaded();
    if (!(await this.run('return "axe" in window'))) await this.run(axe.source);
    await this.inBothThemes(async (theme) => {
      const violations = await this
        .run(`return axe.run({ resultTypes: ['violations'], preload: false }).then(({ violations }) =>
        violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.html + ' ' + node.failureSummary)))`);
      assert.deepEqual(violations, [], `${what}, ${theme}:\n${violations.join('\n')}`);
    });
  }

  /** Resolves once what the page holds now is on screen. */
  painted() {
    return this.run(
      'return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))',
    );
  }

  async screenshot(path) {
    await this.painted();
    await writeFile(path, await this.driver.takeScreenshot(), 'base64');
  }
}
