import { parentPort } from "node:worker_threads";
import {
  STEPS,
  type CellTask,
  type Evidence,
  type Outcome,
  type Step,
  type ThreadMessage,
} from "../../src/protocol/cell.js";
import type { Failure } from "../../src/report/schema.js";
import { messageOf } from "../../src/shared/errors.js";
import { LIMITS } from "../../src/shared/limits.js";

export function tellMainThread(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}

/** Twice what is stored, so that redaction sees whole secrets before the final cut. */
export function clip(text: string): string {
  return text.slice(0, LIMITS.textLength * 2);
}

/** One cell on its way through the steps: where it is, and why it failed. */
export class CellRun {
  readonly task: CellTask;
  readonly failures: Failure[] = [];
  readonly outcome: Outcome = {};
  /** Resolves when the cell's steps are cut short. */
  readonly stopped: Promise<void>;
  currentStep: Step = "scenario";
  readonly #evidence: () => Evidence;
  #onStop!: () => void;
  #isStopped = false;

  constructor(task: CellTask, evidence: () => Evidence) {
    this.#evidence = evidence;
    this.task = task;
    this.stopped = new Promise((resolve) => (this.#onStop = resolve));
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  enter(step: Step): void {
    this.currentStep = step;
    tellMainThread({ kind: "step", index: this.task.cell.index, step, evidence: this.#evidence() });
  }

  /** Runs one step, and fails the cell with that step's code if it throws. */
  async step<T>(step: Step, work: () => T | Promise<T>): Promise<T> {
    if (this.#isStopped) throw new Error("The cell has already ended.");
    this.enter(step);
    try {
      return await work();
    } catch (error) {
      const { code, label } = STEPS[step];
      const prefix = ["HOOK_FAILED", "CHECK_FAILED", "INTERNAL_ERROR"].includes(code) ? `Error in ${label}: ` : "";
      this.stop({ code, message: prefix + messageOf(error) });
      throw error;
    }
  }

  fail({ code, message }: Failure): void {
    if (this.failures.length < LIMITS.diagnostics) this.failures.push({ code, message: clip(message) });
  }

  /** Ends the steps. Only the first reason counts: later errors are its consequences. */
  stop(failure?: Failure): void {
    if (this.#isStopped) return;
    this.#isStopped = true;
    if (failure) this.fail(failure);
    this.#onStop();
  }
}
