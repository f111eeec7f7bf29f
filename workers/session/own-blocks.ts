// Tells the errors that our own block causes from the app's. A request is failed only once the page is calm, so that
// whatever the page throws next can only come from that, however it is worded.
import { on } from "node:events";
import { within } from "../../src/shared/time.js";
import { wholeView } from "../common/whole-view.js";
import { nameRequest } from "../network/kinds.js";
import type { Exchange, NetworkLog } from "../network/log.js";
import type { PendingRequests } from "../network/pending.js";
import type { RunningJob } from "../thread/running-job.js";
import type { PageRuntime } from "./page-runtime.js";

/** A page may never be calm, and cannot answer at all while it waits for a synchronous request. */
const PATIENCE_MS = 1000;

export class OwnBlocks {
  readonly #run: RunningJob;
  readonly #log: NetworkLog;
  readonly #requests: PendingRequests;
  readonly #runtime: PageRuntime;
  readonly #failing = new Set<Exchange>();

  constructor(run: RunningJob, log: NetworkLog, requests: PendingRequests, runtime: PageRuntime) {
    [this.#run, this.#log, this.#requests, this.#runtime] = [run, log, requests, runtime];
  }

  /** Whether an error that comes now is the page's reaction to a block. If so, the cell still tells of it. */
  explain(error: string): boolean {
    const [first] = this.#failing;
    if (first) this.#run.warn(`Not counted, since ${nameRequest(first.request)} was blocked just before: ${error}`);
    return first !== undefined;
  }

  /** Resolves when the request may be failed. */
  async prepare(exchange: Exchange): Promise<void> {
    await this.#patiently((signal) => this.#untilCalm(signal));
    this.#failing.add(exchange);
    void this.#patiently((signal) => this.#untilTakenIn(exchange, signal)).then(() => this.#failing.delete(exchange));
  }

  async #patiently(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    // It fails if the page has gone on.
    await within(PATIENCE_MS, work(AbortSignal.timeout(PATIENCE_MS))).catch(() => {});
  }

  async #untilCalm(signal: AbortSignal): Promise<void> {
    for (let isCalm = false; !isCalm && !signal.aborted;) {
      const { activity } = this.#requests;
      const view = wholeView(await this.#runtime.callEverywhere("awaitQuiet", false, []));
      const others = this.#requests.awaited(view).filter(({ answeredBy }) => answeredBy !== "guard");
      isCalm = others.length === 0 && !view.waitingFor && activity === this.#requests.activity;
    }
  }

  async #untilTakenIn({ request }: Exchange, signal: AbortSignal): Promise<void> {
    for await (const [ended] of on(this.#log, "end", { signal }) as AsyncIterable<[Exchange]>)
      if (ended.source && ended.request.url === request.url) break;
    await this.#runtime.callEverywhere("awaitQuiet", false, []);
  }
}
