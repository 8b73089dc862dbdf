// The desktop's side of the session bus: a tray host, a notification daemon, and the app's real
// tray menu as a panel would read and click it.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as dbus from '@jellybrick/dbus-next';
import { retry } from './retry.mjs';

const WATCHER = 'org.kde.StatusNotifierWatcher';
const NOTIFICATIONS = 'org.freedesktop.Notifications';
const ITEM_PATH = '/org/ayatana/NotificationItem/tray_icon_tray_app_switchboard';

export class Panel {
  /** `{ title, body }` of each notification so far. */
  notifications = [];
  #bus;
  #item;

  static async start(address, { trayHost }) {
    const panel = new Panel();
    panel.#bus = dbus.sessionBus({ busAddress: address });
    // The bus goes away when a test ends.
    panel.#bus.on('error', () => {});
    panel.#bus.addMethodHandler((call) => panel.#answer(call));
    await panel.#bus.requestName(NOTIFICATIONS, 0);
    if (trayHost) await panel.#bus.requestName(WATCHER, 0);
    return panel;
  }

  close() {
    this.#bus.disconnect();
  }

  #answer(call) {
    const reply = (signature, ...body) => {
      this.#bus.send(dbus.Message.newMethodReturn(call, signature, body));
      return true;
    };
    const present = new dbus.Variant('b', true);
    switch (call.member) {
      case 'RegisterStatusNotifierItem':
        this.#item = call.sender;
        return reply('');
      case 'Get':
        return reply('v', present);
      case 'GetAll':
        return reply('a{sv}', { IsStatusNotifierHostRegistered: present });
      case 'Notify':
        return reply('u', this.notifications.push({ title: call.body[3], body: call.body[4] }));
      default:
        return false;
    }
  }

  async #call(path, name, member, signature, ...body) {
    const destination = await retry('the tray icon', () => this.#item);
    const message = { destination, path, interface: name, member, signature, body };
    return (await this.#bus.call(new dbus.Message(message))).body;
  }

  #callMenu(...call) {
    return this.#call(`${ITEM_PATH}/Menu`, 'com.canonical.dbusmenu', ...call);
  }

  /** The picture now showing. */
  async icon() {
    const everything = [
      'org.freedesktop.DBus.Properties',
      'GetAll',
      's',
      'org.kde.StatusNotifierItem',
    ];
    const [{ IconThemePath, IconName }] = await this.#call(ITEM_PATH, ...everything);
    return readFile(join(IconThemePath.value, `${IconName.value}.png`), 'base64');
  }

  /** The entries, `{ id, label, entries }`, of the menu or of the submenu at `path`. */
  async menu(...path) {
    const read = ([id, { label }, children]) => ({
      id,
      label: label?.value.replaceAll('__', '_'),
      entries: children.map(({ value }) => read(value)).filter((entry) => entry.label),
    });
    const [, root] = await this.#callMenu('GetLayout', 'iias', 0, -1, []);
    const descend = (entries, name) => entries.find(({ label }) => label === name)?.entries ?? [];
    return path.reduce(descend, read(root).entries);
  }

  async labels(...path) {
    return (await this.menu(...path)).map(({ label }) => label);
  }

  /** Clicks the item at `path` once it is there. A rebuilt menu refuses old ids, so this retries. */
  click(...path) {
    return retry(`${path.join(' > ')} in the tray`, async () => {
      const item = (await this.menu(...path.slice(0, -1))).find(
        ({ label }) => label === path.at(-1),
      );
      return (
        item && this.#callMenu('Event', 'isvu', item.id, 'clicked', new dbus.Variant('i', 0), 0)
      );
    });
  }
}
