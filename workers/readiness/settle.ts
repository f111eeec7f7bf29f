import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { PageView } from "../common/page-messages.js";
import type { Session } from "../session/session.js";
import type { CellRun } from "../thread/running-job.js";
import { stepThroughRetries, stepThroughShortTimers } from "./clock.js";

/** How long a page may go on changing, or go on looking unfinished, once its requests are done. */
const RESTLESS_MS = 3000;
const UNFINISHED_MS = 2000;

/** Waits until a page has nothing more to show. Running out of time is noted, and fails nothing. */
export class Settler {
  readonly session: Session;
  readonly run: CellRun;
  readonly #deadline: number;
  readonly #signal: AbortSignal | undefined;
  #waitingFor = "the page to answer";

  constructor(session: Session, run: CellRun, deadline: number, signal?: AbortSignal) {
    this.session = session;
    this.run = run;
    this.#deadline = deadline;
    this.#signal = signal;
  }

  get hasTime(): boolean {
    return performance.now() < this.#deadline && !this.#signal?.aborted && !this.run.isStopped;
  }

  async settle(): Promise<void> {
    const { mocks, requests } = this.session;
    let view = await this.awaitCalm();
    if (view && mocks.failures === 0) view = await stepThroughShortTimers(this, view);

    // A spinner or a blank page with no request behind it is usually an app still starting up.
    const giveUpAt = performance.now() + UNFINISHED_MS;
    const isUnexplained = (): boolean => mocks.held + mocks.failures === 0 && !requests.isScenarioHolding;
    while (view?.looksUnfinished && isUnexplained() && performance.now() < Math.min(giveUpAt, this.#deadline - 500)) {
      view = await this.awaitCalm();
    }

    if (view && mocks.failures > 0) view = await stepThroughRetries(this, view);
    if (view?.isAnimating) view = await this.#skipAnimations();
    this.run.outcome.unsettled = view ? undefined : `Settling ran out of time while it waited for ${this.#waitingFor}`;
  }

  /** Gives the page as it is once requests, images and the DOM are all quiet, or nothing if they never are. */
  async awaitCalm(): Promise<PageView | undefined> {
    const { mocks, requests, runtime, server } = this.session;
    let lastRequestAt = performance.now();
    while (this.hasTime) {
      const activity = requests.activity + mocks.activity;
      const view = await within(this.#deadline - performance.now(), runtime.call("awaitQuiet", mocks.failures > 0));
      if (view === TIMED_OUT) break;
      const pending = requests.pending.map(({ method, url }) => `${method} ${url}`);
      if (server?.holdsPage && server.inFlight > 0) pending.push("a fetch on the server.");
      if (pending.length > 0 || activity !== requests.activity + mocks.activity) {
        lastRequestAt = performance.now();
        this.#waitingFor = pending.slice(0, 3).join(" , ") || "the page to stop making requests.";
      } else if (view.waitingFor) {
        this.#waitingFor = view.waitingFor;
        if (view.isRestless && performance.now() - lastRequestAt > RESTLESS_MS) break;
      } else return view;
    }
    return undefined;
  }

  /** A script's animation, such as a chart's, ends on its next frame once the clock is past it. */
  async #skipAnimations(): Promise<PageView | undefined> {
    await this.session.runtime.call("skipAnimations");
    return this.awaitCalm();
  }
}
