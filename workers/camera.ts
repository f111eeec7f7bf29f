import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { CDPSession, Page } from "playwright";
import type { CellResult, CellTask } from "../src/contracts/cell.js";
import { firstLineOf, messageOf, systemCodeOf } from "../src/contracts/errors.js";
import { LIMITS } from "../src/contracts/limits.js";
import { within } from "../src/contracts/time.js";
import type { MainFrame } from "./main-frame.js";
import { stopMotion } from "./page/motion.js";

const EVIDENCE_TIMEOUT_MS = 3000;

interface Subject {
  page: Page;
  cdp: CDPSession;
  frame: MainFrame;
}

/** Takes a cell's one picture, and writes it straight to staging. */
export class Camera {
  hasPicture = false;
  writeError: CellResult["writeError"];
  readonly #file: string;
  readonly #subject: Subject;

  #isPutAway = false;

  constructor({ artifactsFolder, cell }: CellTask, subject: Subject) {
    this.#file = path.join(artifactsFolder, cell.screenshotFile);
    this.#subject = subject;
  }

  async take(): Promise<void> {
    const { page, cdp, frame } = this.#subject;
    const document = frame.documents;
    let png: Buffer;
    try {
      await page.evaluate(stopMotion);
      const { data } = await cdp.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
      png = Buffer.from(data, "base64");
    } catch (cause) {
      throw new Error(`Could not take the screenshot: ${firstLineOf(cause)}`, { cause });
    }
    if (frame.documents !== document) throw new Error("The page navigated while its screenshot was taken.");
    if (png.length > LIMITS.screenshotBytes) {
      throw new Error(
        `The screenshot has ${png.length} bytes, over the limit of ${LIMITS.screenshotBytes}. Use a smaller viewport.`,
      );
    }
    if (!this.#isPutAway) this.#save(png);
  }

  /** A best-effort picture of a failed cell, if it has none and the app's own page can still be drawn. */
  async keepEvidence(): Promise<void> {
    if (this.hasPicture || !this.#subject.frame.isOwn) return;
    await within(
      EVIDENCE_TIMEOUT_MS,
      this.take().catch(() => {}),
    );
  }

  /** A picture that arrives after this is not written. */
  putAway(): void {
    this.#isPutAway = true;
  }

  /** Synchronous, so that the file is whole even if the next hook blocks the thread. */
  #save(png: Buffer): void {
    try {
      mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
      writeFileSync(this.#file, png, { mode: 0o600, flush: true });
      this.hasPicture = true;
    } catch (error) {
      this.writeError = { path: this.#file, code: systemCodeOf(error), message: messageOf(error) };
    }
  }
}
