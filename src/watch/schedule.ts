import { EventEmitter, once } from "node:events";

/** When the next round starts. Each `set` replaces the one before. */
export class Schedule {
  readonly #events = new EventEmitter();
  #timer: NodeJS.Timeout | undefined;
  #isDue = false;

  set(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#isDue = false;
    this.#timer = setTimeout(() => {
      this.#isDue = true;
      this.#events.emit("due");
    }, delayMs);
  }

  async next(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (!this.#isDue) await once(this.#events, "due", { signal });
    this.#isDue = false;
  }
}
