// Gets a cell its picture: on a load of its own, or on one that the cells of its party share.
import type { JobRunner } from "../../../engine/job-runner.js";
import type { Cell } from "../../../protocol/cell.js";
import type { JobResult } from "../../../protocol/jobs.js";
import type { Party } from "../../../protocol/sharing.js";
import { regroup, toFamilies, type Family } from "./families.js";

type Result = JobResult<"capture">;

interface Waiting {
  resolve(result: Result): void;
  reject(error: unknown): void;
}

export class Loads {
  readonly #jobs: Pick<JobRunner, "run">;
  /** A party's cells wait for each other, since each may have had to fetch its baseline first. */
  readonly #gathered = new WeakMap<Party, Map<Cell, Waiting>>();

  constructor(jobs: Pick<JobRunner, "run">) {
    this.#jobs = jobs;
  }

  capture({ party, ...cell }: Cell): Promise<Result> {
    const gathered = (party && this.#gathered.get(party)) ?? new Map<Cell, Waiting>();
    // One that comes a second time has a reason to be captured anew.
    if (!party || gathered.size === party.size) return this.#jobs.run({ kind: "capture", visit: cell });
    this.#gathered.set(party, gathered);
    const capturing = new Promise<Result>((resolve, reject) => gathered.set(cell, { resolve, reject }));
    if (gathered.size === party.size)
      this.#loadAll(toFamilies([...gathered.keys()]), (each, result) => gathered.get(each)?.resolve(result)).catch(
        (error: unknown) => gathered.forEach((waiting) => waiting.reject(error)),
      );
    return capturing;
  }

  async #loadAll(families: Family[], give: (cell: Cell, result: Result) => void): Promise<void> {
    await Promise.all(families.map((family) => this.#load(family, give)));
  }

  async #load(
    { cells: [first, ...others], reason }: Family,
    give: (cell: Cell, result: Result) => void,
  ): Promise<void> {
    if (!first) return;
    const followers = others.length > 0 ? others : undefined;
    const { tour, ...own } = await this.#jobs.run({ kind: "capture", visit: first, followers });
    give(first, { ...own, load: { shared: false, reason } });
    // Whether a visit was signed in is judged by its first cell.
    const results = own.isSignedOut ? [] : (tour?.results ?? []);
    const left = others.filter((cell, place) => {
      const result = results[place];
      if (result) give(cell, { ...result, passwords: own.passwords ?? result.passwords, load: { shared: true } });
      return !result;
    });
    await this.#loadAll(regroup(first, left, tour?.dependence ?? {}), give);
  }
}
