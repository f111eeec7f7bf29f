import path from "node:path";
import { lastScanIfUsable } from "../pipeline/input/prepare.js";
import type { Scanned } from "../pipeline/run.js";
import { countCauses } from "../report/causes/describe.js";
import { cellName } from "../report/cell-id.js";
import { cellsOf, type FinishedScan } from "../report/records.js";
import type { StatecraftError } from "../shared/errors.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { newsOf, type Look } from "../watch/news.js";
import type { WatchListener } from "../watch/watch.js";
import { printCauses } from "./causes.js";
import { Progress } from "./progress.js";
import { printRecaptures } from "./recaptures.js";
import { describeVerdict } from "./summary.js";
import { colors, printError, tell } from "./terminal.js";

const MAX_NAMED_FILES = 3;
/** A header's defect is in every cell. */
const MAX_REPEATS = 4;

const STATUS_WORDS = { new: colors.red("new  "), known: colors.yellow("known"), fixed: colors.green("fixed") };

function looksOf(scan: FinishedScan): Map<string, Look> {
  return new Map(cellsOf(scan).map((record) => [cellName(record.execution), { record, known: scan.records.known }]));
}

export interface PageListener {
  onNewReport(): void;
  /** With nothing, the page is up to date. */
  onActivity(activity: string | undefined): void;
}

/** Says what is fixed, new or known as each cell comes in, and a verdict for each round. */
export class WatchOutput implements WatchListener {
  readonly #cwd: string;
  readonly #address: string;
  readonly #typedURL: string | undefined;
  readonly #page: PageListener;
  #cells: Map<string, Look>;
  /** Those of the last round, each as its status and id. Absent before the first. */
  #causes: Set<string> | undefined;
  #progress = new Progress(false);
  #wasSaved = false;

  constructor(cwd: string, address: string, typedURL: string | undefined, page: PageListener) {
    [this.#cwd, this.#address, this.#typedURL, this.#page] = [cwd, address, typedURL, page];
    const last = lastScanIfUsable({ cwd });
    this.#cells = typeof last === "string" ? new Map<string, Look>() : looksOf(last);
  }

  onRound(files: string[]): ReturnType<WatchListener["onRound"]> {
    this.clear();
    this.#progress = new Progress(false);
    this.#wasSaved = files.length > 0;
    if (this.#wasSaved || !this.#causes) this.#page.onActivity("A scan is running…");
    const names = files.slice(0, MAX_NAMED_FILES).map((file) => path.relative(this.#cwd, file));
    const more = files.length > names.length ? ` and ${plural(files.length - names.length, "more file")}` : "";
    if (this.#wasSaved) tell(colors.bold(`\nSaved: ${plain(names.join(", "))}${more}`));
    const told = new Map<string, Set<string>>();
    const tellNews = (look: Look, isFinal: boolean): void => {
      const name = cellName(look.record.execution);
      for (const { status, label, message } of newsOf(this.#cells.get(name), look, isFinal)) {
        const text = `${label} ${plain(message).split("\n")[0]}`;
        const cells = told.get(status + text) ?? new Set();
        if (cells.has(name) || cells.size >= MAX_REPEATS) continue;
        told.set(status + text, cells.add(name));
        this.clear();
        tell(`${STATUS_WORDS[status]} ${name}  ${colors.dim(text)}`);
      }
    };
    return {
      onExplored: this.#progress.onExplored,
      onProgress: (progress) => {
        if (progress.total === 0) return;
        this.#progress.update(progress);
        this.#page.onActivity(`A scan is running: ${progress.completed} of ${plural(progress.total, "cell")}…`);
      },
      onRecord: (record, known, isFinal) => tellNews({ record, known }, isFinal),
    };
  }

  onResult({ report, records, recaptures }: Scanned): void {
    this.clear();
    const { executions, causes = [], fixed = [], warnings = [] } = report;
    const captured = executions.filter(({ capturedAt }) => !capturedAt).length;
    const isSame = captured === 0 && executions.length === this.#cells.size;
    const earlier = this.#causes;
    const keyOf = ({ id, status = "fixed" }: { id: string; status?: string | undefined }): string => `${status} ${id}`;
    [this.#cells, this.#causes] = [looksOf({ report, records }), new Set([...causes, ...fixed].map(keyOf))];
    const isFresh = (cause: { id: string }): boolean => !earlier?.has(keyOf(cause));
    if (!isSame || this.#wasSaved || !earlier) this.#page.onNewReport();
    this.#page.onActivity(undefined);
    if (isSame && earlier && !this.#wasSaved) return;
    if (recaptures) printRecaptures(recaptures);
    printCauses(
      { report: { ...report, causes: causes.filter(isFresh), fixed: fixed.filter(isFresh) }, records },
      this.#typedURL,
    );
    if (!earlier) for (const warning of warnings) tell(`\n${colors.yellow("Warning:")} ${plain(warning)}`);
    tell(`\n${describeVerdict(report)}`);
    const counts = countCauses({ report, records });
    if (counts) tell(counts);
    tell(colors.dim(`Captured ${captured} of them. Watching. Report: ${this.#address}`));
  }

  onError(error: StatecraftError): void {
    this.clear();
    printError(error);
    this.#page.onActivity(`The last scan failed, so this report is out of date. ${error.message}`);
    tell(colors.dim(error.code === "APP_UNREACHABLE" ? "Waiting for the app." : "Waiting for a save."));
  }

  onAppDown(): void {
    this.clear();
    const text = "The app has stopped answering. Waiting for it.";
    tell(text);
    this.#page.onActivity(text);
  }

  clear(): void {
    this.#progress.clear();
  }
}
