import { TIMED_OUT, within } from "../../src/shared/time.js";
import { QUICK_MS, type PageView } from "../common/page-messages.js";
import { wholeView } from "../common/whole-view.js";
import type { Exchange } from "../network/log.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

/** How long a page may go on changing once its requests are done. */
const RESTLESS_MS = 3000;
/** The page's time stands while it waits for an answer. After this long, it may be waiting for its own time-out. */
const STALLED_MS = 3000;
/** Quick timers that set each other anew would never end. */
const MAX_QUICK_STEPS = 3;

export function listRequests(requests: Exchange[]): string {
  return requests
    .slice(0, 3)
    .map(({ request: { method, url } }) => `${method} ${url}`)
    .join(" , ");
}

/** Waits for a page to be calm, as often as asked, under one deadline. */
export class Settler {
  readonly session: Session;
  readonly run: RunningJob;
  readonly deadline: number;
  /** What kept the page from being calm last. */
  waitingFor = "the page to answer";
  /** How long motion has run since anything else moved the clock. */
  motionRan = 0;
  readonly #signal: AbortSignal | undefined;

  constructor(session: Session, run: RunningJob, deadline: number, signal?: AbortSignal) {
    this.session = session;
    this.run = run;
    this.deadline = deadline;
    this.#signal = signal;
  }

  get hasTime(): boolean {
    return performance.now() < this.deadline && !this.#signal?.aborted && !this.run.isStopped;
  }

  /** Moves the clocks of the page, its frames and its workers alike. Gives how far, which is less after a request. */
  async passTime(ms: number, method: "passTime" | "passBackOff" = "passTime"): Promise<number> {
    this.motionRan = 0;
    const [passed] = await this.session.runtime.callEverywhere(method, ms);
    return passed;
  }

  /** Gives the page as it is once requests, images, quick timers and the DOM are all quiet, or nothing if they never are. */
  async awaitCalm(): Promise<PageView | undefined> {
    const { mocks, network, requests, runtime, server } = this.session;
    const countActivity = (): number => requests.activity + mocks.activity + (server?.activity ?? 0);
    let lastRequestAt = performance.now();
    let stalledSince = performance.now();
    let quickSteps = 0;
    let wasCalm = false;
    while (this.hasTime) {
      const isSecondLook: boolean = wasCalm;
      wasCalm = false;
      const activity = countActivity();
      const view = await within(
        this.deadline - performance.now(),
        runtime.callEverywhere("awaitQuiet", mocks.failures > 0, network.log.orphans).then(wholeView),
      );
      if (view === TIMED_OUT) break;
      const isServerFetching = server?.holdsPage && server.inFlight > 0;
      const pending = listRequests(requests.awaited(view)) || (isServerFetching ? "a fetch on the server." : "");
      const { quick, short } = view.untilTimer;
      if (!pending || activity !== countActivity()) stalledSince = performance.now();
      else if (short !== undefined && performance.now() - stalledSince > STALLED_MS + short) {
        await this.passTime(short);
        stalledSince += short;
      }
      if (pending || activity !== countActivity()) {
        lastRequestAt = performance.now();
        this.waitingFor = pending || "the page to stop making requests.";
      } else if (view.waitingFor) {
        this.waitingFor = view.waitingFor;
        if (view.isRestless && performance.now() - lastRequestAt > RESTLESS_MS) break;
      } else if (quick !== undefined && quickSteps++ < MAX_QUICK_STEPS && this.hasTime)
        await runtime.callEverywhere("passTime", QUICK_MS);
      // A page and its workers answer at different moments, and a message may be on its way between them.
      else if (runtime.hasWorkers && !isSecondLook) wasCalm = true;
      else return view;
    }
    return undefined;
  }
}
