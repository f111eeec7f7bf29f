// A report under review: its page, its pictures, and the decisions on it. It emits "news" when its state changes.
import { EventEmitter } from "node:events";
import { readFile } from "node:fs/promises";
import PQueue from "p-queue";
import { withLastScanLocked } from "../baselines/approve.js";
import type { Destination } from "../baselines/destination.js";
import { readLastScan, storedFile } from "../output/stored-scan.js";
import { withCauses } from "../pipeline/explain/explain.js";
import { renderHtml, renderWaitingPage } from "../pipeline/render/html.js";
import { isOwnPicture } from "../report/artifacts.js";
import { OUTPUT_FOLDER } from "../report/output-paths.js";
import type { StoredScan } from "../report/records.js";
import type { Decision, ServerState } from "../report/review-state.js";
import { Desk, nameOfPictures } from "./desk.js";

export interface ReviewOptions extends Destination {
  /** A report from elsewhere, in place of the last scan, and how the user named it. */
  imported?: { scan: StoredScan; name: string } | undefined;
  /** Runs `work` while `watch` does not scan. */
  betweenScans?: (work: () => Promise<void>) => Promise<void>;
}

/** A report of the first release has no causes stored. */
function withItsCauses(scan: StoredScan): StoredScan {
  return scan.report.causes ? scan : { ...scan, ...withCauses(scan) };
}

export class Review extends EventEmitter<{ news: [] }> {
  readonly #options: ReviewOptions;
  readonly #desk: Desk;
  readonly #decisions = new PQueue({ concurrency: 1 });
  #scan: StoredScan | undefined;
  #page: Promise<string> | undefined;
  #edition = 0;
  #activity: string | undefined;

  constructor(options: ReviewOptions) {
    super();
    this.#options = options;
    this.#desk = new Desk(options);
  }

  get state(): ServerState {
    return { ...this.#desk.marks, edition: this.#edition, activity: this.#activity };
  }

  /** Reads the report, and tells open pages if it is a new one. */
  refresh(): void {
    this.#take(this.#options.imported?.scan ?? readLastScan(this.#options.cwd));
  }

  setActivity(activity: string | undefined): void {
    if (activity === this.#activity) return;
    this.#activity = activity;
    this.emit("news");
  }

  page(): Promise<string> {
    const scan = this.#scan;
    if (!scan) return renderWaitingPage();
    const served = { edition: this.#edition, pictures: nameOfPictures(scan) };
    return (this.#page ??= renderHtml(scan, { served, lacks: scan.lacks, from: this.#options.imported?.name }));
  }

  /** `link` is relative to the report's folder. */
  async picture(link: string): Promise<Buffer> {
    const file = `${OUTPUT_FOLDER}/${link}`;
    if (!isOwnPicture(file) || !this.#scan) throw new Error("The report has no such picture.");
    return readFile(storedFile(this.#scan.folder, file));
  }

  async decide(decision: Decision): Promise<void> {
    const { cwd, imported, betweenScans = (work): Promise<void> => work() } = this.#options;
    const carryOut = async (scan: StoredScan): Promise<void> => {
      if (this.#scan && nameOfPictures(scan) !== nameOfPictures(this.#scan)) this.#take(scan);
      await this.#desk.decide(withItsCauses(scan), decision);
    };
    // A rejection stores nothing, so it need not wait for a scan.
    const shown = decision.action === "rejected" ? this.#scan : imported?.scan;
    await this.#decisions
      .add(() => (shown ? carryOut(shown) : betweenScans(() => withLastScanLocked(cwd, carryOut))))
      .finally(() => this.emit("news"));
  }

  idle(): Promise<void> {
    return this.#decisions.onIdle();
  }

  #take(stored: StoredScan): void {
    if (stored.report.generatedAt === this.#scan?.report.generatedAt) return;
    const scan = withItsCauses(stored);
    this.#desk.take(scan);
    [this.#scan, this.#page] = [scan, undefined];
    this.#edition++;
    this.emit("news");
  }
}
