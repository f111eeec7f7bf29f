import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { PageView } from "../common/page-messages.js";
import { wholeView } from "../common/whole-view.js";
import type { Exchange } from "../network/log.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

/** How long a page may go on changing once its requests are done. */
const RESTLESS_MS = 3000;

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

  /** Gives the page as it is once requests, images and the DOM are all quiet, or nothing if they never are. */
  async awaitCalm(): Promise<PageView | undefined> {
    const { mocks, network, requests, runtime, server } = this.session;
    const countActivity = (): number => requests.activity + mocks.activity + (server?.activity ?? 0);
    let lastRequestAt = performance.now();
    while (this.hasTime) {
      const activity = countActivity();
      const view = await within(
        this.deadline - performance.now(),
        runtime.callEverywhere("awaitQuiet", mocks.failures > 0, network.log.orphans).then(wholeView),
      );
      if (view === TIMED_OUT) break;
      const isServerFetching = server?.holdsPage && server.inFlight > 0;
      const pending = listRequests(requests.awaited(view)) || (isServerFetching ? "a fetch on the server." : "");
      if (pending || activity !== countActivity()) {
        lastRequestAt = performance.now();
        this.waitingFor = pending || "the page to stop making requests.";
      } else if (view.waitingFor) {
        this.waitingFor = view.waitingFor;
        if (view.isRestless && performance.now() - lastRequestAt > RESTLESS_MS) break;
      } else return view;
    }
    return undefined;
  }
}
