/** Lets work run side by side, or alone once everything already running has ended. */
export class Turns {
  readonly #running = new Set<Promise<unknown>>();
  #lastAlone: Promise<unknown> = Promise.resolve();

  together<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastAlone.then(work);
    const forget = (): boolean => this.#running.delete(turn);
    this.#running.add(turn);
    turn.then(forget, forget);
    return turn;
  }

  alone<T>(work: () => Promise<T>): Promise<T> {
    const turn = Promise.allSettled([this.#lastAlone, ...this.#running]).then(work);
    this.#lastAlone = turn.catch(() => {});
    return turn;
  }
}
