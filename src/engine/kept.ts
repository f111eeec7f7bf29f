import { stableText } from "../shared/stable-text.js";

/** Keeps one thing that is slow to start, for as long as the settings that it was made from stay the same. */
export class Kept<Thing extends { close(): Promise<void> }> {
  #current: { key: string; thing: Thing } | undefined;
  #closing: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  async get(settings: unknown, make: () => Thing): Promise<Thing> {
    const key = stableText(settings);
    // The old one goes first, since the new one may need its port.
    if (this.#current && this.#current.key !== key) await this.drop();
    if (this.#isClosed) throw new Error("The engine is closed.");
    return (this.#current ??= { key, thing: make() }).thing;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.drop();
  }

  /** The next `get` makes a new one. */
  drop(): Promise<unknown> {
    this.#closing = Promise.all([this.#closing, this.#current?.thing.close()]);
    this.#current = undefined;
    return this.#closing;
  }
}
