import { readFileSync } from "node:fs";
import type { CellMock, LiveChange } from "../../src/config/schema/mocks.js";
import type { JobTask } from "../../src/protocol/messages.js";
import type { PageRequest } from "../common/page-messages.js";
import type { Reply } from "../driver/intercept.js";
import { isPrefetch, mockMatcher, urlClue } from "./match.js";
import { isPreflight, preflightReply, withCors } from "./respond.js";

export type Verdict = "pass" | "hold" | "abort" | Reply;

interface Entry {
  mock: CellMock;
  matches(request: PageRequest): boolean;
  /** Whether a request to this address could match, whatever its body. */
  mayMatch(request: PageRequest): boolean;
  uses: number;
}

/** A GraphQL server reports failure with status 200. */
function isFailure({ abort, status = 200, body = "" }: CellMock): boolean {
  return Boolean(abort) || status >= 400 || /^\{("data":null,)?"errors":\[\{/.test(body);
}

/** A cell's mocks, nearest first. Every adapter asks it, so they all answer alike. */
export class MockSet {
  /** How many requests have been answered with a failure, and how many are held. */
  failures = 0;
  held = 0;
  /** Grows with each use that is worth waiting for. Polling is not. */
  activity = 0;
  readonly #entries: Entry[];
  readonly #failedURLs = new Set<string>();

  constructor({ visit, settings }: Pick<JobTask, "visit" | "settings">) {
    const basePath = new URL(settings.baseURL).pathname.replace(/\/$/, "");
    this.#entries = visit.mocks.map((mock) => ({
      mock,
      matches: mockMatcher(mock, basePath),
      mayMatch: mockMatcher({ url: mock.url ?? "**/*graphql*", method: mock.method }, basePath),
      uses: 0,
    }));
  }

  /** A request whose URL holds none of these cannot match, and need not be paused. */
  get clues(): string[] {
    return [...new Set(this.#entries.map(({ mock }) => urlClue(mock.url)))];
  }

  get unused(): CellMock[] {
    const isAnyUsed = this.#entries.some(({ mock, uses }) => mock.proof === "any" && uses > 0);
    const isMissed = ({ mock, uses }: Entry): boolean =>
      mock.proof === "each" ? uses === 0 : mock.proof === "any" && !isAnyUsed;
    return this.#entries.filter(isMissed).map(({ mock }) => mock);
  }

  liveChangeFor(request: PageRequest): LiveChange | undefined {
    const live = this.#entries.find((entry) => entry.matches(request))?.mock.live;
    return live?.change === "none" ? undefined : live;
  }

  countLiveUse(request: PageRequest, status: number): void {
    const entry = this.#entries.find((candidate) => candidate.matches(request));
    if (entry && !isPrefetch(request)) this.#countUse(entry);
    if (status === 401 || status === 403) this.failures++;
  }

  isDerivedFor(request: PageRequest): boolean {
    return this.#entries.find((entry) => entry.matches(request))?.mock.proof === "any";
  }

  /** Whether one of the state's own mocks is for this request. */
  isOwnFor(request: PageRequest): boolean {
    return this.#entries.some((entry) => entry.mock.proof !== "none" && entry.matches(request));
  }

  holds(request: PageRequest): boolean {
    return this.#find(request)?.mock.pending ?? false;
  }

  causedFailureOf(url: string): boolean {
    const request = { url, method: "GET", headers: {}, body: undefined, type: "fetch" };
    return this.#failedURLs.has(url) || this.liveChangeFor(request)?.change === "anonymous";
  }

  answer(request: PageRequest): Verdict {
    if (isPreflight(request)) return this.#answerPreflight(request);
    const entry = this.#find(request);
    if (!entry) return "pass";
    const { mock } = entry;
    if (isFailure(mock)) this.#failedURLs.add(request.url);
    if (!isPrefetch(request)) this.#countUse(entry);
    if (mock.pending) return "hold";
    if (mock.abort) return "abort";
    const body = mock.file ? readFileSync(mock.file) : Buffer.from(mock.body ?? "");
    return withCors({ status: mock.status ?? 200, headers: mock.headers ?? {}, body }, request);
  }

  /** A request that a derived state leaves real, or changes live, is still answered by the route's and the config's mocks. */
  #find(request: PageRequest): Entry | undefined {
    const matching = this.#entries.filter((entry) => entry.matches(request));
    return matching[0]?.mock.live ? matching.find(({ mock }) => mock.proof === "none" && !mock.live) : matching[0];
  }

  #answerPreflight(request: PageRequest): Verdict {
    const coming = { ...request, method: request.headers["access-control-request-method"] ?? "" };
    // A preflight has no body, so a mock for an operation at any address has to let every POST through.
    const mayBeMocked = (entry: Entry): boolean =>
      !entry.mock.live && (entry.mayMatch(coming) || (!entry.mock.url && coming.method === "POST"));
    return this.#entries.some(mayBeMocked) ? preflightReply(request) : "pass";
  }

  #countUse(entry: Entry): void {
    if (++entry.uses <= 20) this.activity++;
    if (entry.mock.pending) this.held++;
    if (isFailure(entry.mock)) this.failures++;
  }
}
