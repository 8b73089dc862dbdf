/** A short wait during which a button ignores presses that were meant for something else. */
export class Pause {
  active = $state(true);
  #timer: ReturnType<typeof setTimeout> | undefined;
  #milliseconds: number;

  constructor(milliseconds: number) {
    this.#milliseconds = milliseconds;
    this.restart();
  }

  restart = () => {
    this.active = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.active = false), this.#milliseconds);
  };
}
