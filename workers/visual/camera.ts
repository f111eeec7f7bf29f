import type { CDPSession, Page } from "playwright";
import { firstLineOf } from "../../src/shared/errors.js";
import { LIMITS } from "../../src/shared/limits.js";
import { within } from "../../src/shared/time.js";
import type { Box } from "../common/page-messages.js";
import { unfoldPage } from "../readiness/gates/whole-page.js";
import type { MainFrame } from "../session/main-frame.js";
import type { PageRuntime } from "../session/page-runtime.js";
import type { CellRun } from "../thread/running-job.js";
import { saveArtifact } from "./artifacts.js";

const EVIDENCE_TIMEOUT_MS = 3000;

export interface Subject {
  page: Page;
  cdp: CDPSession;
  frame: MainFrame;
  runtime: PageRuntime;
}

/** Takes a cell's one picture, and writes it straight to staging. */
export class Camera {
  /** Set once it is in staging. */
  picture: Buffer | undefined;
  /** In CSS pixels, for a full-page picture. */
  fullHeight: number | undefined;
  masks: Box[] = [];
  readonly #run: CellRun;
  readonly #subject: Subject;

  #isPutAway = false;

  constructor(run: CellRun, subject: Subject) {
    this.#run = run;
    this.#subject = subject;
  }

  /** Prepares a picture of the whole page. */
  async unfold(awaitCalm: () => Promise<unknown>): Promise<void> {
    this.fullHeight = await unfoldPage(this.#subject, this.#run, awaitCalm);
  }

  async take(): Promise<Buffer> {
    const { frame } = this.#subject;
    const document = frame.documents;
    const png = await this.#capture().catch((cause: unknown) => {
      throw new Error(`Could not take the screenshot: ${firstLineOf(cause)}`, { cause });
    });
    if (frame.documents !== document) throw new Error("The page navigated while its screenshot was taken.");
    if (png.length > LIMITS.screenshotBytes) {
      throw new Error(
        `The screenshot has ${png.length} bytes, over the limit of ${LIMITS.screenshotBytes}. Use a smaller viewport.`,
      );
    }
    if (!this.#isPutAway && saveArtifact(this.#run, "screenshot", png)) this.picture = png;
    return png;
  }

  /** A best-effort picture of a failed cell, if it has none and the app's own page can still be drawn. */
  async keepEvidence(): Promise<void> {
    if (this.picture || !this.#subject.frame.isOwn || this.#run.task.cell.purpose !== "capture") return;
    await within(
      EVIDENCE_TIMEOUT_MS,
      this.take().catch(() => {}),
    );
  }

  /** A picture that arrives after this is not written. */
  putAway(): void {
    this.#isPutAway = true;
  }

  async #capture(): Promise<Buffer> {
    const { cdp, runtime } = this.#subject;
    await runtime.call("stopMotion");
    const masks = (this.masks = await this.#findMasks());
    if (masks.length > 0) await runtime.call("drawMasks", masks);
    const { data } = await cdp.send("Page.captureScreenshot", {
      format: "png",
      optimizeForSpeed: true,
      ...(await this.#framing()),
    });
    if (masks.length > 0) await runtime.call("drawMasks", []);
    return Buffer.from(data, "base64");
  }

  /** The protocol scales a picture only for the session that set the scale, which is Playwright's. */
  async #framing(): Promise<{ clip?: Box & { scale: number }; captureBeyondViewport?: boolean }> {
    const { cell } = this.#run.task;
    const scale = cell.viewport.deviceScaleFactor ?? cell.context.deviceScaleFactor ?? 1;
    if (scale === 1 && this.fullHeight === undefined) return {};
    const { cssVisualViewport: view } = await this.#subject.cdp.send("Page.getLayoutMetrics");
    const height = this.fullHeight ?? view.clientHeight;
    const clip = { x: view.pageX, y: view.pageY, width: view.clientWidth, height, scale: scale * view.scale };
    return { clip, captureBeyondViewport: height > view.clientHeight };
  }

  async #findMasks(): Promise<Box[]> {
    const found = this.#run.task.cell.mask.map((selector) =>
      this.#subject.page
        .locator(selector)
        .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON() as Box)),
    );
    return (await Promise.all(found)).flat();
  }
}
