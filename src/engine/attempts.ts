// Decides when a cell deserves another run.
import { hasFailed, toVisit, type Cell, type CellResult } from "../protocol/cell.js";

/** What a dev server's first compile looks like from outside. */
const COLD_START_CODES = ["NAVIGATION_FAILED", "READINESS_FAILED", "TIMEOUT", "MOCK_UNUSED"];

export type RunOnce = (cell: Cell) => Promise<CellResult>;

export class Attempts {
  readonly #runOnce: RunOnce;
  readonly #hasWebServer: boolean;
  readonly #warmUps = new Map<string, Promise<unknown>>();
  readonly #warmRoutes = new Set<string>();

  constructor(runOnce: RunOnce, hasWebServer: boolean) {
    this.#runOnce = runOnce;
    this.#hasWebServer = hasWebServer;
  }

  async run(cell: Cell): Promise<CellResult> {
    const mayBeCold = this.#hasWebServer && !cell.checksLoading && !this.#warmRoutes.has(cell.url);
    let result = await this.#runToBestMoment(cell);
    if (
      mayBeCold &&
      !result.metObstacle &&
      (result.unsettled || result.failures.some(({ code }) => COLD_START_CODES.includes(code)))
    ) {
      await this.#warmUp(cell);
      result = await this.#runToBestMoment(cell);
    }
    for (let retry = 0; retry < cell.retries && hasFailed(cell, result); retry++) {
      result = await this.#runToBestMoment(cell);
      if (!hasFailed(cell, result)) return { ...result, flaky: true };
    }
    return result;
  }

  /** The page's clock cannot be turned back, so a cell that stepped it too far starts over and stops earlier. */
  async #runToBestMoment(cell: Cell): Promise<CellResult> {
    const result = await this.#runOnce(cell);
    return result.clockStop === undefined ? result : this.#runOnce({ ...cell, clockStop: result.clockStop });
  }

  /** One patient visit a route, and only after trouble, so that a warm server pays nothing. */
  async #warmUp(cell: Cell): Promise<void> {
    const warmUp = this.#warmUps.get(cell.url) ?? this.#runOnce(toVisit(cell, "warm-up"));
    this.#warmUps.set(cell.url, warmUp);
    await warmUp;
    this.#warmRoutes.add(cell.url);
  }
}
