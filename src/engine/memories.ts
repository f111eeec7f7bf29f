// The memories of one run's honest visits. They stay off the disk.
import type { CellMock } from "../config/schema/mocks.js";
import type { Remembered } from "../protocol/memory.js";
import { plainVisit, type Visit } from "../protocol/visit.js";
import { LIMITS } from "../shared/limits.js";
import { startsWithSaving } from "../shared/safety/verbs.js";
import { stableText } from "../shared/stable-text.js";

/** A state's own mock for a POST stands for a read, which the page may need in order to go on. */
function isForWrites({ isDerived, isStates, method = "", operation, url = "" }: CellMock): boolean {
  const name = operation ?? url.split("/").at(-1) ?? "";
  return !isDerived && (!isStates || /^(PUT|PATCH|DELETE)$/i.test(method) || startsWithSaving(name));
}

/** The same page for the same user on the scanned side, with no mode and nothing false but the answers to writes that the config mocks. */
function honestVisit(given: Visit): Visit {
  const own = given.mirrors ?? given;
  const visit = { ...own, ...own.withoutMode, withoutMode: undefined };
  const { scenario, fullPage } = visit;
  const mocks = visit.mocks.filter(isForWrites).map((mock): CellMock => ({ ...mock, proof: "none" }));
  return { ...plainVisit(visit), scenario, fullPage, mocks, localStorage: {}, freeze: {} };
}

/** A scenario may sign another user in for each state. */
function keyOf(visit: Visit): string {
  const { url, auth, context, viewport, themeSetup, fullPage, mocks, scenario, stateId } = honestVisit(visit);
  return stableText([url, auth, context, viewport, themeSetup, fullPage, mocks, scenario && [scenario.file, stateId]]);
}

/** No credential of the scanned side may cross over, and its failures say nothing of the other. */
function lend(memory: Remembered[]): Remembered[] {
  return memory
    .filter(({ isSecret, status }) => !isSecret && status < 300)
    .map(({ headers: { "content-type": type = "" }, ...answer }) => ({ ...answer, headers: { "content-type": type } }));
}

export class Memories {
  /** The least recently used first. */
  readonly #known = new Map<string, { memory: Promise<Remembered[]>; bytes: number }>();

  /** Gives nothing if that would take a visit. */
  async find(visit: Visit): Promise<Remembered[] | undefined> {
    const key = keyOf(visit);
    const known = this.#known.get(key);
    if (!known) return undefined;
    this.#known.delete(key);
    this.#known.set(key, known);
    return visit.otherSide ? lend(await known.memory) : known.memory;
  }

  /** `makeVisit` is called only if no job has had this memory yet. */
  async obtain(visit: Visit, makeVisit: (honest: Visit) => Promise<Remembered[]>): Promise<Remembered[]> {
    const key = keyOf(visit);
    if (!this.#known.has(key)) {
      const entry = { memory: makeVisit(honestVisit(visit)), bytes: 0 };
      this.#known.set(key, entry);
      entry.memory.then((memory) => this.#makeRoom(entry, memory)).catch(() => {});
    }
    return (await this.find(visit)) ?? [];
  }

  forget(): void {
    this.#known.clear();
  }

  #makeRoom(added: { bytes: number }, memory: Remembered[]): void {
    added.bytes = memory.reduce((sum, { body, input }) => sum + body.length + input.length, 0);
    let total = [...this.#known.values()].reduce((sum, { bytes }) => sum + bytes, 0);
    for (const [key, { bytes }] of this.#known) {
      if (total <= LIMITS.memoryBytes) return;
      total -= bytes;
      this.#known.delete(key);
    }
  }
}
