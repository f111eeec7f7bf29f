// Stands in for the back end. Whatever the policy would send, it answers, so that a replay shows what a live scan does.
import type { RecordingOrder } from "../../../src/protocol/recording.js";
import { bytesOf, type Answer, type Sent } from "../../../src/recording/model.js";
import { withoutQuery } from "../../../src/shared/urls.js";
import { OPEN_STREAM_HEADER } from "../../common/page-messages.js";
import { isPrefetch } from "../../mocks/match.js";
import type { MockSet } from "../../mocks/mock-set.js";
import { emptyReplyTo, withCors, type Verdict } from "../../mocks/replies.js";
import type { RunningJob } from "../../thread/running-job.js";
import { isAnalytics, isData, isToVendor } from "../kinds.js";
import type { Exchange } from "../log.js";
import { joinAnswers, splitBatch } from "./batches.js";
import { answerFor } from "./echo.js";
import { describeMiss } from "./misses.js";
import { toSent } from "./sent.js";
import { Shelf } from "./shelf.js";
import { Sources } from "./sources.js";

/** These press whatever they find. What they bring about is a cell, which then fails for the same request. */
const TRYING_JOBS = ["explore", "click-through", "try-link"];

export class Replayer {
  readonly sources: Sources;
  readonly shelf: Shelf;
  readonly #run: RunningJob;
  readonly #mocks: MockSet;
  readonly #advice: string;
  readonly #origin: string;

  constructor(run: RunningJob, order: NonNullable<RecordingOrder["replay"]>, mocks: MockSet) {
    const { visit, settings } = run.task;
    [this.#run, this.#mocks, this.#advice, this.#origin] = [run, mocks, order.advice, new URL(settings.baseURL).origin];
    this.sources = new Sources(run.task);
    this.shelf = new Shelf(order, visit.url, visit.freeze.time ? Date.parse(visit.freeze.time) : order.date);
  }

  /** For a request that would be sent. */
  answer(exchange: Exchange): Verdict {
    const { request, sender, access } = exchange;
    const source = this.sources.of(exchange);
    if (source === "live") return this.#mayGoLive(exchange) ? "send" : emptyReplyTo(request);
    const answer = this.find(exchange);
    if (answer) return this.#toVerdict(answer, exchange);
    if (source === "asset" && !isToVendor(request)) {
      if (!this.sources.isNear(request.url))
        this.#run.warn(`${withoutQuery(request.url)} is not in the recording, and was loaded from its own server.`);
      return "send";
    }
    // Nothing in a page waits for these.
    const isUnread = access !== "read" && !isData(request);
    if (isAnalytics(request) || isUnread || sender === "pop-up") return emptyReplyTo(request);
    return this.miss(exchange);
  }

  find(exchange: Exchange): Answer | undefined {
    const asked = this.#sentIn(exchange);
    const whole = this.shelf.find(asked);
    if (whole) return answerFor(asked, whole, this.#origin);
    const answers = splitBatch(asked).map((call) => {
      const found = this.shelf.find(call, "calls");
      return found && answerFor(call, found, this.#origin);
    });
    return answers.length > 0 && answers.every((each) => each !== undefined) ? joinAnswers(asked, answers) : undefined;
  }

  /** The request is held, so that the cell has this one reason, and none of the page's errors that would follow. */
  miss(exchange: Exchange): "hold" | "block" {
    const { kind, visit } = this.#run.task;
    const isExperiment = kind === "probe" && visit.mocks.some(({ isDerived }) => isDerived);
    if (TRYING_JOBS.includes(kind) || isExperiment || exchange.sender === "other frame") return "block";
    const asked = this.#sentIn(exchange);
    exchange.miss = describeMiss(asked, this.shelf.nearest(asked), this.#origin, this.#advice);
    exchange.isReplayed = true;
    this.#run.stop({ code: "NOT_RECORDED", message: exchange.miss });
    return "hold";
  }

  #sentIn(exchange: Exchange): Sent {
    return toSent(exchange, this.#run.task, this.#mocks.makesAnonymous(exchange.request));
  }

  /** A page with recorded data saves nothing by itself. For a prefetch, the server would ask the back end unseen. */
  #mayGoLive({ request, access }: Exchange): boolean {
    const { visit, settings } = this.#run.task;
    if (isPrefetch(request) && settings.interception && isData(request)) return false;
    return access === "read" || visit.allowsWrites || request.type !== "document";
  }

  #toVerdict({ status, headers, body, staysOpen, error }: Answer, exchange: Exchange): Verdict {
    Object.assign(exchange, { isReplayed: true, staysOpen });
    if (status === 0) return error ? "abort" : "hold";
    const all = staysOpen ? { ...headers, [OPEN_STREAM_HEADER]: "1" } : headers;
    return withCors({ status, headers: all, body: bytesOf(body) }, exchange.request);
  }
}
