import type { Page } from "playwright";
import { describeLeaving } from "../../src/protocol/left-app.js";
import { isSamePlace, originOf, withoutQuery } from "../../src/shared/urls.js";
import type { TopDocument } from "../driver/driver.js";
import { frameOf, type NetworkLog } from "../network/log.js";
import type { RunningJob } from "../thread/running-job.js";

/** How many documents a page may load by itself before that is called a loop. */
const MAX_LOADS = { ofOneAddress: 4, inAll: 15 };

/** Follows the page's top document, and stops the cell when it leaves the origin, loops, or is replaced too late. */
export class MainFrame {
  /** How many documents have been shown. A history push is not one. */
  documents = 0;
  status: number | null = null;
  headers: Record<string, string> = {};
  lastOwnURL: string | undefined;
  /** Whether the current document is one of the app's. */
  isOwn = false;
  /** Of the current document. */
  url = "about:blank";
  /** A signed-in page has gone to another origin as it loaded, as one does that gets its token from a provider. */
  hasTravelled = false;
  readonly #run: RunningJob;
  readonly #origin: string | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #ownLoads: string[] = [];
  #mode: "loading" | "following" | "pinned" | "released" = "loading";

  constructor(run: RunningJob, page: Page, log: NetworkLog) {
    this.#run = run;
    this.#origin = originOf(run.task.visit.url);
    page.on("framenavigated", (frame) => {
      const isOwnPage = frame === page.mainFrame() && originOf(frame.url()) === this.#origin;
      if (isOwnPage && this.#mode !== "released") this.lastOwnURL = frame.url();
    });
    log.on("answer", (exchange) => {
      const { request, status = null, headers = {}, answeredBy } = exchange;
      const isShown = request.type === "document" && frameOf(exchange) === page.mainFrame() && answeredBy !== "guard";
      if (isShown && this.#mode !== "released") [this.status, this.headers] = [status, headers];
    });
    log.on("start", (exchange) => {
      const { type, url } = exchange.request;
      const isLeaving = type === "document" && frameOf(exchange) === page.mainFrame() && originOf(url) !== this.#origin;
      if (!isLeaving || !this.#mayTravel) return;
      this.hasTravelled = true;
      if (this.#mode === "pinned") this.#mode = "following";
    });
    this.onDocument(() => log.noteDocument());
  }

  get #mayTravel(): boolean {
    const { task, notes, currentStep } = this.#run;
    return task.auth !== undefined && !notes.hasActed && (currentStep === "navigation" || currentStep === "readiness");
  }

  /** It is on another origin, and may yet come back. */
  get isAway(): boolean {
    return !this.isOwn && this.hasTravelled && this.#mayTravel && this.#mode !== "pinned";
  }

  noteDocument({ url, unreachableURL }: TopDocument): void {
    this.#judgeDocument(url, unreachableURL);
    for (const listener of this.#listeners) listener();
  }

  /** Gives a function that stops listening. */
  onDocument(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Later documents are fine, as long as they are the app's. */
  follow(): void {
    this.#mode = "following";
    if (!this.isOwn && !this.isAway) this.stopForLeaving();
  }

  /** A step may rightly load the same page once more. */
  followStep(): void {
    this.#ownLoads.length = 0;
    this.follow();
  }

  /** From here until `release`, any document after the given one fails the cell. */
  pin(document: number): void {
    this.#mode = "pinned";
    if (!this.isOwn) this.stopForLeaving();
    else if (this.documents !== document) this.#stopForNewDocument();
  }

  /** No picture will be taken from here on, so the page may go where it likes. */
  release(): void {
    this.#mode = "released";
  }

  #judgeDocument(url: string, unreachableURL: string | undefined): void {
    this.documents++;
    this.url = unreachableURL ?? url;
    this.isOwn = originOf(url) === this.#origin;
    if (this.#mode === "released") return;
    // While loading, the step that navigated has the better message for the browser's own error page.
    const isNowhere = Boolean(unreachableURL) || url === "about:blank";
    if (this.isAway && !isNowhere) return this.#watchForLoop(withoutQuery(url));
    if (!this.isOwn) return this.#mode === "loading" && isNowhere ? undefined : this.stopForLeaving();
    if (this.#mode === "pinned") return this.#stopForNewDocument();
    if (this.#run.currentStep === "navigation" || this.#run.currentStep === "readiness") this.#watchForLoop(url);
  }

  #watchForLoop(url: string): void {
    this.#ownLoads.push(url);
    const repeats = this.#ownLoads.filter((earlier) => earlier === url).length;
    if (repeats <= MAX_LOADS.ofOneAddress && this.#ownLoads.length <= MAX_LOADS.inAll) return;
    const message = `The page is in a reload loop: it loaded ${this.#ownLoads.length} documents in a row, the last at ${url}`;
    this.#run.stop({ code: "NAVIGATION_FAILED", message });
  }

  stopForLeaving(): void {
    const message =
      originOf(this.url) === this.#origin
        ? `The page went to ${this.url}, which could not be loaded.`
        : describeLeaving(this.#origin, this.url);
    this.#run.stop({ code: "NAVIGATION_FAILED", message });
  }

  #stopForNewDocument(): void {
    this.#run.notes.hasReloaded = isSamePlace(this.url, this.#run.task.visit.url);
    const message = `The page loaded a new document (${this.url}) during readiness, so that document has not passed the gates. If the state should end there, set endsAt.`;
    this.#run.stop({ code: "READINESS_FAILED", message });
  }
}
