import type { Cell } from "../../src/protocol/cell.js";
import type { ArtifactKind } from "../../src/report/artifacts.js";
import { firstLineOf } from "../../src/shared/errors.js";
import { LIMITS } from "../../src/shared/limits.js";
import { within } from "../../src/shared/time.js";
import type { Box } from "../common/page-messages.js";
import { askAbout } from "../session/page-runtime.js";
import type { Session } from "../session/session.js";
import { shootViewport } from "../session/shoot.js";
import type { RunningJob } from "../thread/running-job.js";
import { saveArtifact } from "./artifacts.js";
import { stitchPage } from "./stitch.js";

const EVIDENCE_TIMEOUT_MS = 3000;

export async function applyMasks({ page }: Session, { mask }: Cell): Promise<Box[]> {
  return (await Promise.all(mask.map((selector) => askAbout(page.locator(selector), "mask")))).flat();
}

/** Takes a cell's one picture, and writes it straight to staging. */
export class Camera {
  /** Set once it is in staging. */
  picture: Buffer | undefined;
  masks: Box[] = [];
  readonly #run: RunningJob<Cell>;
  readonly #kind: ArtifactKind;
  #isPutAway = false;

  constructor(run: RunningJob<Cell>, kind: ArtifactKind = "screenshot") {
    [this.#run, this.#kind] = [run, kind];
  }

  async take(session: Session): Promise<Buffer> {
    const { frame } = session;
    const document = frame.documents;
    const png = await this.#capture(session).catch((cause: unknown) => {
      throw new Error(`Could not take the screenshot: ${firstLineOf(cause)}`, { cause });
    });
    if (frame.documents !== document) throw new Error("The page navigated while its screenshot was taken.");
    if (png.length > LIMITS.screenshotBytes) {
      throw new Error(
        `The screenshot has ${png.length} bytes, over the limit of ${LIMITS.screenshotBytes}. Use a smaller viewport.`,
      );
    }
    if (!this.#isPutAway && saveArtifact(this.#run, this.#kind, png)) this.picture = png;
    return png;
  }

  /** The same picture once more, for a check to compare. It is not kept. */
  takeAgain(session: Session): Promise<Buffer> {
    const { fullHeight } = session;
    if (fullHeight === undefined) return shootViewport(session, this.#run.task.visit);
    return stitchPage(session, fullHeight, () => this.#shoot(session));
  }

  /** A best-effort picture of a failed cell, if it has none and the app's own page can still be drawn. */
  async keepEvidence(session: Session): Promise<void> {
    if (this.picture || !session.frame.isOwn) return;
    await within(
      EVIDENCE_TIMEOUT_MS,
      this.take(session).catch(() => {}),
    );
  }

  /** A picture that arrives after this is not written. */
  putAway(): void {
    this.#isPutAway = true;
  }

  async #capture(session: Session): Promise<Buffer> {
    const shoot = (): Promise<Buffer> => this.#shoot(session);
    if (session.fullHeight === undefined) return shoot();
    if (this.#run.task.visit.mask.length > 0) {
      // A masked text is shortened, and the page with it.
      const before = await session.runtime.call("measurePage");
      this.masks = await applyMasks(session, this.#run.task.visit);
      const { maxScroll, view } = await session.runtime.call("measurePage");
      if (maxScroll < before.maxScroll) session.fullHeight = Math.min(session.fullHeight, view.height + maxScroll);
    }
    return stitchPage(session, session.fullHeight, shoot);
  }

  /** The masks stay on, so that the checks see the page as the picture has it. */
  async #shoot(session: Session): Promise<Buffer> {
    await session.runtime.callEverywhere("stopMotion");
    const { visit } = this.#run.task;
    const masks = await applyMasks(session, visit);
    if (session.fullHeight === undefined) this.masks = masks;
    return shootViewport(session, visit);
  }
}
