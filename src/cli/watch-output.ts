import path from "node:path";
import { lastScanIfUsable } from "../pipeline/input/prepare.js";
import type { Scanned } from "../pipeline/run.js";
import { cellName } from "../report/cell-id.js";
import type { Execution } from "../report/schema.js";
import type { StatecraftError } from "../shared/errors.js";
import { plural } from "../shared/plural.js";
import { newsOf } from "../watch/news.js";
import type { WatchListener } from "../watch/watch.js";
import { printCauses } from "./causes.js";
import { Progress } from "./progress.js";
import { printRecaptures } from "./recaptures.js";
import { describeVerdict } from "./summary.js";
import { colors, plain, printError, tell } from "./terminal.js";

const MAX_NAMED_FILES = 3;
/** A header's defect is in every cell. */
const MAX_REPEATS = 4;

function byName(executions: Execution[]): Map<string, Execution> {
  return new Map(executions.map((execution) => [cellName(execution), execution]));
}

/** Says what is fixed and what is new as each cell comes in, and a verdict for each round. */
export class WatchOutput implements WatchListener {
  readonly #cwd: string;
  readonly #address: string;
  readonly #typedURL: string | undefined;
  readonly #onNewReport: () => void;
  #executions: Map<string, Execution>;
  /** The ids of those of the last round. Absent before the first. */
  #causes: Set<string> | undefined;
  #progress = new Progress(false);
  #wasSaved = false;

  constructor(cwd: string, address: string, typedURL: string | undefined, onNewReport: () => void) {
    [this.#cwd, this.#address, this.#typedURL, this.#onNewReport] = [cwd, address, typedURL, onNewReport];
    const last = lastScanIfUsable({ cwd });
    this.#executions = byName(typeof last === "string" ? [] : last.report.executions);
  }

  onRound(files: string[]): ReturnType<WatchListener["onRound"]> {
    this.clear();
    this.#progress = new Progress(false);
    this.#wasSaved = files.length > 0;
    const names = files.slice(0, MAX_NAMED_FILES).map((file) => path.relative(this.#cwd, file));
    const more = files.length > names.length ? ` and ${plural(files.length - names.length, "more file")}` : "";
    if (this.#wasSaved) tell(colors.bold(`\nSaved: ${plain(names.join(", "))}${more}`));
    const told = new Map<string, Set<string>>();
    const tellNews = (execution: Execution, isFinal: boolean): void => {
      const name = cellName(execution);
      for (const { status, label, message } of newsOf(this.#executions.get(name), execution, isFinal)) {
        const text = `${label} ${plain(message).split("\n")[0]}`;
        const cells = told.get(status + text) ?? new Set();
        if (cells.has(name) || cells.size >= MAX_REPEATS) continue;
        told.set(status + text, cells.add(name));
        this.clear();
        tell(`${status === "new" ? colors.red("new  ") : colors.green("fixed")} ${name}  ${colors.dim(text)}`);
      }
    };
    return {
      onExplored: this.#progress.onExplored,
      onProgress: (progress) => {
        if (progress.execution) tellNews(progress.execution, false);
        if (progress.total > 0) this.#progress.update(progress);
      },
      onExecution: (execution) => tellNews(execution, true),
    };
  }

  onResult({ report, records, recaptures }: Scanned): void {
    this.clear();
    const { executions, causes = [], warnings = [] } = report;
    const captured = executions.filter(({ capturedAt }) => !capturedAt).length;
    const isSame = captured === 0 && executions.length === this.#executions.size;
    const earlier = this.#causes;
    [this.#executions, this.#causes] = [byName(executions), new Set(causes.map(({ id }) => id))];
    const fresh = causes.filter(({ id }) => !earlier?.has(id));
    if (!isSame || this.#wasSaved || !earlier) this.#onNewReport();
    if (isSame && earlier && !this.#wasSaved) return;
    if (recaptures) printRecaptures(recaptures);
    printCauses({ report: { ...report, causes: fresh, fixed: [] }, records }, this.#typedURL);
    if (!earlier) for (const warning of warnings) tell(`\n${colors.yellow("Warning:")} ${plain(warning)}`);
    tell(
      `\n${describeVerdict(report)}\n${colors.dim(`Captured ${captured} of them. Watching. Report: ${this.#address}`)}`,
    );
  }

  onError(error: StatecraftError): void {
    this.clear();
    printError(error);
    tell(colors.dim(error.code === "APP_UNREACHABLE" ? "Waiting for the app." : "Waiting for a save."));
  }

  onAppDown(): void {
    this.clear();
    tell("The app has stopped answering. Waiting for it.");
  }

  clear(): void {
    this.#progress.clear();
  }
}
