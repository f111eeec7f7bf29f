/** Lets work run side by side, or alone once everything already running has ended. */
export class SharedExclusiveLock {
  readonly #running = new Set<Promise<unknown>>();
  #lastExclusive: Promise<unknown> = Promise.resolve();

  shared<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastExclusive.then(work);
    const forget = (): boolean => this.#running.delete(result);
    this.#running.add(result);
    result.then(forget, forget);
    return result;
  }

  exclusive<T>(work: () => Promise<T>): Promise<T> {
    const result = Promise.allSettled([this.#lastExclusive, ...this.#running]).then(work);
    this.#lastExclusive = result.catch(() => {});
    return result;
  }
}
