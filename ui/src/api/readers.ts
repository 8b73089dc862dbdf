import type { Topic } from './generated';

interface Reader {
  /** `current` turns false once the reader has been removed. */
  read(current: () => boolean): Promise<void>;
  wanted(): boolean;
}

/** Who reads what. However many changes arrive during a read, one more read follows it. */
export class Readers {
  #listeners = new Set<(topics: Topic[]) => void>();

  notify(topics: Topic[]) {
    for (const listener of this.#listeners) listener(topics);
  }

  add(follows: readonly Topic[], reader: Reader) {
    let reading = false;
    let stale = false;
    const current = () => this.#listeners.has(listener);

    async function reload() {
      stale = true;
      if (reading) return;
      reading = true;
      while (stale && current()) {
        stale = false;
        await reader.read(current);
      }
      reading = false;
    }

    function listener(topics: Topic[]) {
      if (topics.some((topic) => follows.includes(topic)) && reader.wanted()) void reload();
    }

    this.#listeners.add(listener);
    void reload();
    return { reload, remove: () => void this.#listeners.delete(listener) };
  }
}
