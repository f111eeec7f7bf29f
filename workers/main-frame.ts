import type { CDPSession, Page } from "playwright";
import { originOf } from "../src/contracts/urls.js";
import type { CellRun } from "./cell-run.js";

/** Follows the page's top document, and stops the cell when it leaves the origin or is replaced too late. */
export class MainFrame {
  /** How many documents have been shown. A history push is not one. */
  documents = 0;
  status: number | null = null;
  lastOwnURL: string | undefined;
  /** Whether the current document is one of the app's. */
  isOwn = false;
  readonly #run: CellRun;
  readonly #origin: string | undefined;
  #url = "about:blank";
  #isPinned = false;
  #isReleased = false;

  constructor(run: CellRun, page: Page, cdp: CDPSession) {
    this.#run = run;
    this.#origin = originOf(run.task.cell.url);
    cdp.on("Page.frameNavigated", ({ frame }) => {
      if (!frame.parentId) this.#onDocument(frame.url + (frame.urlFragment ?? ""), frame.unreachableUrl);
    });
    page.on("framenavigated", (frame) => {
      const isOwnPage = frame === page.mainFrame() && originOf(frame.url()) === this.#origin;
      if (isOwnPage && !this.#isReleased) this.lastOwnURL = frame.url();
    });
    page.on("response", (response) => {
      const request = response.request();
      if (this.#isReleased || !request.isNavigationRequest() || request.serviceWorker()) return;
      if (request.frame() === page.mainFrame()) this.status = response.status();
    });
  }

  /** From here until `release`, any document after the given one fails the cell. */
  pin(document: number): void {
    this.#isPinned = true;
    if (!this.isOwn) this.#stopForLeaving();
    else if (this.documents !== document) this.#stopForNewDocument();
  }

  /** The picture is taken, so the assert hook may go where it likes. */
  release(): void {
    this.#isReleased = true;
  }

  #onDocument(url: string, unreachableUrl: string | undefined): void {
    this.documents++;
    this.#url = unreachableUrl ?? url;
    this.isOwn = originOf(url) === this.#origin;
    if (this.#isReleased) return;
    if (this.#isPinned) return this.isOwn ? this.#stopForNewDocument() : this.#stopForLeaving();
    // For the browser's own error page, the step that navigated has the better message.
    if (!this.isOwn && !unreachableUrl && url !== "about:blank") this.#stopForLeaving();
  }

  #stopForLeaving(): void {
    const message =
      originOf(this.#url) === this.#origin
        ? `The page went to ${this.#url}, which could not be loaded.`
        : `The page left ${this.#origin} for ${this.#url}. Only the app's own origin is captured.`;
    this.#run.stop({ code: "NAVIGATION_FAILED", message });
  }

  #stopForNewDocument(): void {
    const message = `The page loaded a new document (${this.#url}) during readiness, so that document has not passed the gates.`;
    this.#run.stop({ code: "READINESS_FAILED", message });
  }
}
