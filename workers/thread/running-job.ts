import { parentPort } from "node:worker_threads";
import type { Evidence, JobNotes } from "../../src/protocol/jobs.js";
import type { JobTask, ThreadMessage } from "../../src/protocol/messages.js";
import { STEPS, type Step } from "../../src/protocol/steps.js";
import type { Visit } from "../../src/protocol/visit.js";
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

/** One job on its way through the steps: where it is, and why it failed. */
export class RunningJob<Input extends Visit = Visit> {
  readonly task: JobTask<Input>;
  readonly failures: Failure[] = [];
  readonly notes: JobNotes = {};
  /** Resolves when the job's steps are cut short. */
  readonly stopped: Promise<void>;
  currentStep: Step = "scenario";
  readonly #evidence: () => Evidence;
  #onStop!: () => void;
  #isStopped = false;

  constructor(task: JobTask<Input>, evidence: () => Evidence) {
    this.#evidence = evidence;
    this.task = task;
    this.stopped = new Promise((resolve) => (this.#onStop = resolve));
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  enter(step: Step): void {
    this.currentStep = step;
    tellMainThread({ kind: "step", id: this.task.id, step, evidence: this.#evidence() });
  }

  /** Runs one step, and fails the job with that step's code if it throws. */
  async step<T>(step: Step, work: () => T | Promise<T>): Promise<T> {
    if (this.#isStopped) throw new Error("The job has already ended.");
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

  /** For what limits the picture without failing the cell. */
  warn(message: string): void {
    const warnings = (this.notes.warnings ??= []);
    if (warnings.length < LIMITS.diagnostics && !warnings.includes(clip(message))) warnings.push(clip(message));
  }

  /** For a cell that its browser cannot run. */
  giveUp(reason: string): void {
    this.notes.cannotRun ??= reason;
    this.stop();
  }

  /** Ends the steps. Only the first reason counts: later errors are its consequences. */
  stop(failure?: Failure): void {
    if (this.#isStopped) return;
    this.#isStopped = true;
    if (failure) this.fail(failure);
    this.#onStop();
  }
}
