// The one queue for every visit of a run, whoever asks for it.
import PQueue from "p-queue";
import type { Cell } from "../protocol/cell.js";
import type { Job } from "../protocol/jobs.js";

export class Turns {
  readonly #queue = new PQueue({ concurrency: 1 });

  allow(workers: number): void {
    this.#queue.concurrency = workers;
  }

  /** Discovery goes first, since the plan waits for it. Then the visits for the earliest cell, since the report does. */
  take<T>({ visit }: Job, run: () => Promise<T>): Promise<T> {
    const { index = -1 } = visit as Partial<Cell>;
    return this.#queue.add(run, { priority: -index });
  }
}
