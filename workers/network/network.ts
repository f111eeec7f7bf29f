// Decides the fate of each request of one visit. The adapters ask here, and carry out what they are told.
import type { Asked, Remembered } from "../../src/protocol/memory.js";
import { LIMITS } from "../../src/shared/limits.js";
import { withoutQuery } from "../../src/shared/urls.js";
import type { PageRequest } from "../common/page-messages.js";
import type { Access } from "../mocks/codecs/codec.js";
import { MockSet } from "../mocks/mock-set.js";
import { emptyReplyTo, NO_CONTENT, withCors, type MockReply, type Verdict } from "../mocks/replies.js";
import { builtInMode } from "../modes/registry.js";
import { clip, type RunningJob } from "../thread/running-job.js";
import { classify, type Listed } from "./classify.js";
import { isTokenGrant } from "./grants.js";
import { isAnalytics, isData, isDevServersSocket, isMessage, isToVendor, nameRequest } from "./kinds.js";
import { NetworkLog, type Exchange } from "./log.js";
import { askedIn, bodyFor, recall } from "./memory.js";
import { policy, type Ruling, type Standing } from "./policy.js";
import { remember } from "./remember.js";
import { ReplayedChannels } from "./replay/channels.js";
import { isEngineIo } from "./replay/engine-io.js";
import { Replayer } from "./replay/replayer.js";

export class Network {
  readonly log = new NetworkLog();
  readonly mocks: MockSet;
  /** These two are set in a replay. */
  readonly replayer: Replayer | undefined;
  readonly channels: ReplayedChannels | undefined;
  /** For `record`: what hooks have sent, and the messages that a repeated visit was refused. */
  readonly unlogged: Exchange[] = [];
  /** The requests that the page has been refused, apart from reports to analytics: how many, and the last. */
  blocked = 0;
  lastBlocked = "";
  hasScenarioRoutes = false;
  /** Lets a job keep reads back too. It gives nothing for a request that it has no word on. */
  veto: (exchange: Exchange) => Promise<Verdict | undefined> | Verdict | undefined = () => undefined;
  /** Set for the login on the other side. */
  isPartOfLogin: ((exchange: Exchange) => Promise<boolean>) | undefined;
  /** Resolves when a request that a script waits for may be failed. */
  beforeBlock: (exchange: Exchange) => Promise<void> = async () => {};
  /** Asked where the browser shows a socket before it opens. */
  mayOpenSocket: (url: string) => Promise<boolean> = async () => true;
  readonly #run: RunningJob;
  readonly #standing: Standing;
  readonly #listed: Listed;
  #isKeptToReads = false;
  /** Set if the page was honest until it had loaded, so that no other visit could know more. */
  #ownMemory: Promise<Remembered[]> | undefined;

  constructor(run: RunningJob) {
    const { visit, settings, kind, recording } = run.task;
    const isOtherSide = visit.otherSide !== undefined;
    const isSeeded = Object.keys(visit.localStorage).length > 0 || Object.values(visit.freeze).some(Boolean);
    // An app may save the language, the direction or the flag that a mode gives it, which would change every later cell.
    const isInAppMode = visit.withoutMode ?? builtInMode(visit.rendering?.builtIn)?.isFalse;
    // Trials are compared with each other, so one that changes nothing must have its writes blocked too.
    const isTrial = visit.mocks.some(({ live }) => live?.isTrial);
    this.#run = run;
    // An honest visit wants true answers, and still must not send a write that the config mocks.
    this.mocks = new MockSet(run.task, (request) => kind !== "remember" || this.accessOf(request) !== "read");
    this.#standing = {
      isHonest: !isSeeded && !isInAppMode && !isTrial && !visit.isRepeat,
      isPastLoad: false,
      isOtherSide,
      allowsWrites: visit.allowsWrites && !visit.isRepeat,
    };
    this.replayer = recording?.replay && new Replayer(run, recording.replay, this.mocks);
    this.channels =
      this.replayer &&
      new ReplayedChannels(this.replayer, this.log, (exchange) => {
        const isKeptBack = this.rulingOn(this.accessOf(exchange.request)) !== "send";
        if (isKeptBack) this.noteBlocked(exchange);
        return isKeptBack;
      });
    const isRecording = recording !== undefined && !recording.replay;
    this.#listed = {
      include: visit.data.include,
      basePath: new URL(settings.baseURL).pathname.replace(/\/$/, ""),
      pages: [visit.url, visit.endsAt ?? visit.url],
      isFetched: (url) =>
        this.log.exchanges.some(
          ({ request }) =>
            request.method === "GET" && isData(request) && withoutQuery(request.url) === withoutQuery(url),
        ),
    };
    this.log.on("end", (exchange) => {
      // At once, since a navigation takes the bodies with it. A redirect has none.
      if (this.#isRemembered(exchange) || (isRecording && isData(exchange.request)))
        exchange.body ??= exchange.response?.body().catch(() => Buffer.alloc(0));
    });
  }

  /** Whether a write could ever be kept back in this visit. */
  get isGuarded(): boolean {
    return policy("write", { ...this.#standing, isHonest: false }) !== "send";
  }

  get isHonest(): boolean {
    return this.#standing.isHonest;
  }

  /** Call it before the page is shown anything false. There is no way back. */
  endHonesty(): void {
    this.#standing.isHonest = false;
  }

  /** Call it before anything is done in the page. */
  beginActing({ hasLoaded }: { hasLoaded: boolean }): void {
    if (this.isHonest && hasLoaded && !this.#standing.isOtherSide) this.#ownMemory = this.remember();
    this.#standing.isPastLoad ||= hasLoaded;
    this.endHonesty();
    this.#run.notes.hasActed = true;
  }

  /** For the job that looks for a login form: it may click what is no login, and it has to send what is one. */
  keepToReads(isKept: boolean): void {
    this.#isKeptToReads = isKept;
    Object.assign(this.#standing, { isHonest: false, allowsWrites: !isKept });
  }

  accessOf(request: PageRequest): Access {
    return classify(request, this.#listed);
  }

  rulingOn(access: Access): Ruling {
    return policy(access, this.#standing);
  }

  /** What the server has answered to the requests that may be writes. */
  remember(readOpenBody?: (exchange: Exchange) => Promise<Buffer | undefined>): Promise<Remembered[]> {
    const wanted = [...this.log.exchanges, ...this.unlogged].filter(
      (exchange) => exchange.frames ?? this.#isRemembered(exchange),
    );
    for (const exchange of wanted) exchange.body ??= readOpenBody?.(exchange);
    return remember(wanted, this.log.exchanges, this.#listed.basePath);
  }

  /** A mock comes first. */
  async decide(exchange: Exchange): Promise<Verdict> {
    if (exchange.sender === "statecraft") return this.guard(exchange);
    const mocked = this.mocks.answer(exchange.request);
    if (mocked === "pass") return this.guard(exchange);
    this.endHonesty();
    Object.assign(exchange, { answeredBy: "mock", isHeld: mocked === "hold" });
    return mocked;
  }

  /** Mocks and the policy rule on its messages, in the page. */
  async decideOnSocket({ request }: Exchange): Promise<Verdict> {
    return (await this.mayOpenSocket(request.url)) ? "send" : "hold";
  }

  /** For a request that nothing else answers. */
  async guard(exchange: Exchange): Promise<Verdict> {
    const ruling = this.rulingOn((exchange.access ??= this.accessOf(exchange.request)));
    if (this.channels && isData(exchange.request) && isEngineIo(exchange.request))
      return this.channels.answerPoll(exchange);
    const isRenewal = this.#run.task.auth !== undefined && isTokenGrant(exchange.request);
    const isSent = ruling === "send" || isRenewal || (!this.#isKeptToReads && (await this.isPartOfLogin?.(exchange)));
    const verdict = isSent
      ? ((await this.veto(exchange)) ?? this.replayer?.answer(exchange) ?? "send")
      : await this.#withhold(exchange, ruling);
    if (verdict !== "send" && exchange.answeredBy === "server" && !exchange.isReplayed) exchange.answeredBy = "guard";
    if (!isSent && isMessage(exchange.request) && this.#run.task.visit.isRepeat) this.unlogged.push(exchange);
    return verdict;
  }

  /** The log has only what the browser and the app's server send. */
  noteHookRequest(request: PageRequest, { status, headers, body }: MockReply): void {
    const answer = { status, headers, body: Promise.resolve(body), isOpen: false, answeredAt: performance.now() };
    if (this.#run.task.recording) this.unlogged.push({ ...this.log.describe(request, "app"), ...answer });
  }

  noteBlocked(exchange: Exchange): void {
    this.blocked++;
    this.lastBlocked = nameRequest(exchange.request);
    this.#note("blockedWrites", exchange.request);
    exchange.answeredBy = "guard";
  }

  #isRemembered(exchange: Exchange): boolean {
    const { request, answeredBy } = exchange;
    return answeredBy === "server" && isData(request) && (exchange.access ??= this.accessOf(request)) !== "read";
  }

  async #withhold(exchange: Exchange, ruling: Ruling): Promise<Verdict> {
    const { request } = exchange;
    const isSocket = isMessage(request);
    const isDevServers = isSocket && isDevServersSocket(request, this.log.exchanges);
    const isAwaited = (isSocket || isData(request)) && !isDevServers && !isToVendor(request);
    const recalled = ruling === "recall" && isAwaited ? await this.#recall(exchange) : undefined;
    if (recalled) return recalled;
    // Nobody needs to hear of these. A name only silences the report: they are kept back like the rest.
    if (isDevServers || isAnalytics(request)) return emptyReplyTo(request);
    this.noteBlocked(exchange);
    if (!isAwaited || isSocket || exchange.sender === "server")
      return request.type === "document" ? NO_CONTENT : "block";
    this.#run.notes.hasFailedRequest = true;
    exchange.isHeld = this.#run.task.visit.holdsBlocked;
    if (!exchange.isHeld) await this.beforeBlock(exchange);
    return exchange.isHeld ? "hold" : "block";
  }

  async #recall(exchange: Exchange): Promise<Verdict | undefined> {
    const { request, access } = exchange;
    const run = this.#run;
    const memory = (await this.#ownMemory) ?? run.task.memory ?? [];
    if (memory === "on request") {
      run.notes.needsMemory ||= !run.isStopped;
      run.stop();
      return "block";
    }
    const { hasActed = false } = run.notes;
    const asked = this.#askedIn(exchange);
    const earlier = this.log.exchanges
      .filter((other) => other.startedAt < exchange.startedAt && other.request.method === request.method)
      .map((other) => this.#askedIn(other));
    const found = recall(memory, asked, { earlier, hasActed, isExact: isMessage(request) });
    if (!found) return undefined;
    exchange.answeredBy = "memory";
    if (found.answer.miss) run.stop({ code: "NOT_RECORDED", message: found.answer.miss });
    const isInDoubt = !found.isSame || (this.#standing.isPastLoad && !isMessage(request));
    this.#note(isInDoubt ? (access === "write" ? "blockedWrites" : "guessed") : "recalled", request);
    const { status, headers } = found.answer;
    return status === 0 ? "hold" : withCors({ status, headers, body: bodyFor(asked, found.answer) }, request);
  }

  #askedIn(exchange: Exchange): Asked {
    return (exchange.asked ??= askedIn(exchange.request, this.#listed.basePath));
  }

  #note(list: "blockedWrites" | "guessed" | "recalled", request: PageRequest): void {
    const name = clip(nameRequest(request));
    const noted = (this.#run.notes[list] ??= []);
    if (noted.length < LIMITS.diagnostics && !noted.includes(name)) noted.push(name);
  }
}
