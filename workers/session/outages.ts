import type { Page, Request } from "playwright";
import { withoutQuery } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import { isCancellation } from "../driver/network-errors.js";
import { operationsOf } from "../mocks/codecs/all.js";
import { toPageRequest } from "../mocks/network.js";
import { isAppsOwn, isBackground, isData, repeatKey } from "./request-kinds.js";

const MAX_REMEMBERED = 200;

export interface Outage {
  request: PageRequest;
  /** Follows the request in a sentence: "answered 503". */
  problem: string;
}

function isOutageStatus(status: number): boolean {
  return status >= 500 || status === 408 || status === 429;
}

export function describeOutage({ request, problem }: Outage): string {
  const address = withoutQuery(request.url);
  const operation = operationsOf(request).find((name) => !address.includes(name));
  return [request.method, address, operation, problem].filter(Boolean).join(" ");
}

/** The data requests that failed although the state did not ask for that. A retry that works takes one off the list. */
export class OutageLog {
  readonly #failed = new Map<string, Outage>();
  readonly #known = new WeakMap<Request, PageRequest>();
  readonly #unanswered = new Map<Request, PageRequest>();
  readonly #answeredByScenario = new WeakSet<Request>();
  readonly #isExcused: (request: PageRequest) => boolean;

  /** `isExcused` picks the requests that the state ignores, or makes fail itself. */
  constructor(page: Page, isExcused: (request: PageRequest) => boolean) {
    this.#isExcused = isExcused;
    page.on("request", (request) => {
      const description = toPageRequest(request);
      if (!isAppsOwn(request, page) || !isData(description)) return;
      this.#known.set(request, description);
      this.#unanswered.set(request, description);
    });
    page.on("response", (response) => this.#settle(response.request(), response.status()));
    page.on("requestfailed", (request) => {
      const errorText = request.failure()?.errorText ?? "failed";
      if (isCancellation(errorText)) this.#unanswered.delete(request);
      // Also after its headers, when the body breaks off.
      else this.#settle(request, errorText);
    });
  }

  get failed(): Outage[] {
    return [...this.#failed.values()];
  }

  /** Those of these open requests that have not even had their headers. */
  unansweredAmong(open: PageRequest[]): Outage[] {
    return [...this.#unanswered.values()]
      .filter((request) => open.some(({ url }) => url === request.url) && this.#counts(request))
      .map((request) => ({ request, problem: "got no answer in time" }));
  }

  noteScenarioAnswer(request: Request): void {
    this.#answeredByScenario.add(request);
  }

  /** `outcome` is a status, or the text of a network error. */
  note(request: PageRequest, outcome: number | string): void {
    const key = repeatKey(request);
    if (typeof outcome === "number" && !isOutageStatus(outcome)) return void this.#failed.delete(key);
    if (!this.#counts(request) || this.#failed.size >= MAX_REMEMBERED) return;
    const problem = typeof outcome === "number" ? `answered ${outcome}` : `got no answer (${outcome})`;
    this.#failed.set(key, { request, problem });
  }

  /** A new document takes the old one's open requests with it. What failed may be why the page moved on, and stays. */
  forgetDocument(): void {
    this.#unanswered.clear();
  }

  #counts(request: PageRequest): boolean {
    return !isBackground(request) && !this.#isExcused(request);
  }

  #settle(request: Request, outcome: number | string): void {
    const description = this.#known.get(request);
    this.#unanswered.delete(request);
    if (description && !this.#answeredByScenario.has(request)) this.note(description, outcome);
  }
}
