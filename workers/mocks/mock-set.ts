import { isFailure, type CellMock, type LiveChange } from "../../src/config/schema/mocks.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { withoutQuery } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import type { Reply } from "../driver/driver.js";
import { splitRequest } from "./codecs/all.js";
import { isPrefetch, mockMatcher, urlClue } from "./match.js";
import { replyWith, withCors, type MockReply } from "./replies.js";

export type Verdict = "pass" | "hold" | "abort" | MockReply;

interface Entry {
  mock: CellMock;
  /** By address and method alone. */
  matchesPlace(request: PageRequest): boolean;
  uses: number;
}

/** A cell's mocks, nearest first. Every adapter asks it, so they all answer alike. */
export class MockSet {
  /** How many calls have been answered with a failure, and how many are held. */
  failures = 0;
  held = 0;
  /** Grows with each use that is worth waiting for. Polling is not. */
  activity = 0;
  /** The calls that the state itself has failed, and that have had no better answer since. */
  readonly unrecovered = new Map<string, PageRequest>();
  readonly #asked = new Set<string>();
  readonly #entries: Entry[];
  readonly #mayAnswer: (request: PageRequest) => boolean;

  constructor(
    { visit, settings }: Pick<JobTask, "visit" | "settings">,
    mayAnswer: (request: PageRequest) => boolean = () => true,
  ) {
    this.#mayAnswer = mayAnswer;
    const basePath = new URL(settings.baseURL).pathname.replace(/\/$/, "");
    this.#entries = visit.mocks.map((mock) => ({
      mock,
      matchesPlace: mockMatcher({ url: mock.url, method: mock.method }, basePath),
      uses: 0,
    }));
  }

  /** A request whose URL holds none of these cannot match, and the page need not ask about it. */
  get clues(): string[] {
    return [...new Set(this.#entries.map(({ mock }) => urlClue(mock.url)))];
  }

  get unused(): CellMock[] {
    const isAnyUsed = this.#entries.some(({ mock, uses }) => mock.proof === "any" && uses > 0);
    const isMissed = ({ mock, uses }: Entry): boolean =>
      mock.proof === "each" ? uses === 0 : mock.proof === "any" && !isAnyUsed;
    return this.#entries.filter(isMissed).map(({ mock }) => mock);
  }

  /** One entry for each of the request's calls. */
  liveChangesFor(request: PageRequest): (LiveChange | undefined)[] {
    return this.#matching(request).map(([first]) =>
      first?.mock.live?.change === "none" ? undefined : first?.mock.live,
    );
  }

  /** Whether the state should have changed its answer. One that no adapter in the page asked about is out of reach. */
  hasMissed(request: PageRequest): boolean {
    const isForced = (live: LiveChange | undefined): boolean => live?.change === "empty" || live?.change === "lengthen";
    return (
      !isPrefetch(request) && !this.#asked.has(withoutQuery(request.url)) && this.liveChangesFor(request).some(isForced)
    );
  }

  noteQuestion({ url }: PageRequest): void {
    this.#asked.add(withoutQuery(url));
  }

  countLiveUse(request: PageRequest, status: number): void {
    for (const [first] of this.#matching(request)) if (first?.mock.live && !isPrefetch(request)) this.#countUse(first);
    if (status === 401 || status === 403) this.failures++;
  }

  isDerivedFor(request: PageRequest): boolean {
    return this.#matching(request).some(([first]) => first?.mock.proof === "any");
  }

  /** Whether one of the state's own mocks is for this request. */
  isOwnFor(request: PageRequest): boolean {
    return this.#matching(request).some((entries) => entries.some(({ mock }) => mock.proof !== "none"));
  }

  holds(request: PageRequest): boolean {
    return this.#answering(request).some((entry) => entry?.mock.pending);
  }

  holdsOrFails(request: PageRequest): boolean {
    return this.#answering(request).some((entry) => entry && (entry.mock.pending || isFailure(entry.mock)));
  }

  /** Whether the state sends it without credentials, and so is the cause if it is refused. */
  makesAnonymous(request: PageRequest): boolean {
    return this.liveChangesFor(request).some((live) => live?.change === "anonymous");
  }

  /** The calls that the server must still answer, if mocks answer only a part of this batch. */
  realPartOf(request: PageRequest): number[] | undefined {
    const entries = this.#answering(request);
    const real = entries.flatMap((entry, index) => (entry ? [] : index));
    return real.length > 0 && real.length < entries.length && !this.#fateOf(request, entries) ? real : undefined;
  }

  /** `real` is the server's answer to the real part of a batch. Without it, no part of such a batch may go out. */
  answer(request: PageRequest, real?: Reply): Verdict {
    const entries = this.#answering(request);
    const name = [
      request.method,
      withoutQuery(request.url),
      ...entries.flatMap((entry) => entry?.mock.operation ?? []),
    ].join(" ");
    const fails = entries.some((entry) => entry && entry.mock.proof !== "none" && isFailure(entry.mock));
    if (!isPrefetch(request) && fails) this.unrecovered.set(name, request);
    else if (!isPrefetch(request)) this.unrecovered.delete(name);
    if (!entries.some(Boolean)) return "pass";
    if (!real && this.realPartOf(request)) return "abort";
    for (const entry of entries) if (entry && !isPrefetch(request)) this.#countUse(entry);
    const mocks = entries.map((entry) => entry?.mock);
    return this.#fateOf(request, entries) ?? withCors(replyWith(request, mocks, real), request);
  }

  /** What happens to the request as a whole, whatever its other calls would get. */
  #fateOf(request: PageRequest, entries: (Entry | undefined)[]): "hold" | "abort" | undefined {
    if (entries.some((entry) => entry?.mock.abort)) return "abort";
    const isHeld = (entry: Entry | undefined): boolean => Boolean(entry?.mock.pending);
    return (splitRequest(request).codec.holdsCallsApart ? entries.every(isHeld) : entries.some(isHeld))
      ? "hold"
      : undefined;
  }

  #matching(request: PageRequest): Entry[][] {
    const candidates = this.#entries.filter(
      (entry) => entry.uses < (entry.mock.times ?? Infinity) && entry.matchesPlace(request),
    );
    if (candidates.length === 0 || !this.#mayAnswer(request)) return [];
    return splitRequest(request).calls.map(({ operation }) =>
      candidates.filter(({ mock }) => !mock.operation || mock.operation === operation),
    );
  }

  /** A call that a derived state leaves real, or changes live, is still answered by the route's and the config's mocks. */
  #answering(request: PageRequest): (Entry | undefined)[] {
    const entries = this.#matching(request).map((matching) =>
      matching[0]?.mock.live ? matching.find(({ mock }) => mock.proof === "none" && !mock.live) : matching[0],
    );
    const nearest = this.#entries.find((entry) => entries.includes(entry));
    // A mock that names no operation is for a whole request: this one, or what nearer mocks leave of it.
    return nearest?.mock.operation ? entries.map((entry) => (entry?.mock.operation ? entry : undefined)) : [nearest];
  }

  #countUse(entry: Entry): void {
    if (++entry.uses <= 20) this.activity++;
    if (entry.mock.pending) this.held++;
    if (isFailure(entry.mock)) this.failures++;
  }
}
