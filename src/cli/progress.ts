import type { ScanProgress } from "../pipeline/input/options.js";
import { cellName } from "../report/cell-id.js";
import { redactText } from "../report/redact.js";
import type { Execution } from "../report/schema.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { colors, isLive, tell } from "./terminal.js";

const CLEAR_LINE = "\r\u001B[2K";
const BAR_WIDTH = 30;
const TRIALS_A_LINE = 25;

function describe(execution: Execution): string {
  if (execution.status === "passed") return `pass ${cellName(execution)}`;
  const codes = new Set(execution.failures.map((failure) => failure.code));
  return `${colors.red("FAIL")} ${cellName(execution)} ${colors.dim([...codes].join(", "))}`;
}

/** A live bar with failures above it on a terminal, and one plain line a cell elsewhere. */
export class Progress {
  readonly #namesCells: boolean;
  readonly #exploredPaths = new Set<string>();
  #failed = 0;
  #tried = 0;

  constructor(namesCells = true) {
    this.#namesCells = namesCells;
  }

  update({ completed, total, execution }: ScanProgress): void {
    if (execution?.status === "failed") this.#failed++;
    this.clear();
    if (total === 0) return tell("There is nothing to capture.");
    if (!execution) tell(`Scanning ${plural(total, "cell")}`);
    else if (!isLive && this.#namesCells) tell(`[${completed}/${total}] ${describe(execution)}`);
    else if (execution.status === "failed" && this.#namesCells) tell(describe(execution));
    if (isLive) this.#drawBar(completed, total);
  }

  /** Exploring takes minutes, and some CI services end a job that prints nothing. */
  readonly onExplored = (path: string, tried: number): void => {
    const isLineDue = (this.#tried % TRIALS_A_LINE) + tried >= TRIALS_A_LINE;
    const label = `${plural((this.#tried += tried), "control")} tried`;
    this.clear();
    if (!this.#exploredPaths.has(path)) tell(`Exploring ${plain(redactText(path))}`);
    this.#exploredPaths.add(path);
    if (isLive) process.stderr.write(label);
    else if (isLineDue) tell(label);
  };

  clear(): void {
    if (isLive) process.stderr.write(CLEAR_LINE);
  }

  #drawBar(completed: number, total: number): void {
    const label = ` ${completed}/${total}${this.#failed > 0 ? `, ${this.#failed} failed` : ""}`;
    // A line that wraps could not be cleared.
    const width = Math.max(0, Math.min(BAR_WIDTH, (process.stderr.columns || 80) - label.length - 1));
    const filled = Math.round((completed / total) * width);
    process.stderr.write(colors.cyan("█".repeat(filled)) + colors.dim("░".repeat(width - filled)) + label);
  }
}
