import { channel } from "node:diagnostics_channel";
import { fileURLToPath } from "node:url";
import { SHARE_ENV } from "node:worker_threads";
import { Piscina } from "piscina";
import type { Evidence, JobResult } from "../protocol/jobs.js";
import type { JobTask, StepMessage, ThreadMessage } from "../protocol/messages.js";
import { timeoutFailure } from "../protocol/steps.js";
import { passwordHider, type Hide } from "../report/passwords.js";
import { emptyDiagnostics, type Failure } from "../report/schema.js";
import { messageOf } from "../shared/errors.js";
import { within } from "../shared/time.js";
import { assertOwnFiles, brokenInstall } from "./own-files.js";

const ENTRY = new URL("../../workers/entry.js", import.meta.url);
/** A thread enforces its job's deadline itself. One that is this late cannot run timers, and is ended. */
const DEADLINE_GRACE_MS = 2000;
const TEARDOWN_LIMIT_MS = 20_000;
const SHUTDOWN_LIMIT_MS = 300;
const BLOCKED = " It blocked its thread, in an endless loop or a synchronous call.";

/** For the benchmark, which times the steps. */
const steps = channel("statecraft:step");

export interface ThreadResult extends JobResult {
  /** The id of an earlier job whose leftover code blocked the thread. */
  blockedBy?: number;
}

type Thread = Piscina<JobTask, JobResult>;

/** The threads that run jobs, and the hard deadline over each job. */
export class Threads {
  onWarning: (message: string) => void = () => {};
  /** Each is a fixed pool of one, so that the first can start before the config says how many there will be. */
  readonly #all: Thread[] = [];
  readonly #idle: Thread[] = [];
  readonly #stepListeners = new Map<number, (message: StepMessage) => void>();
  readonly #running = new Map<AbortController, Promise<unknown>>();
  /** By job. They outlive it, since the app's server may print one at any time. */
  readonly #passwords = new Map<number, string[]>();
  #loadError: Error | undefined;
  #closing: Promise<unknown> | undefined;

  growTo(count: number): this {
    while (this.#all.length < count) this.#idle.push(this.#start());
    return this;
  }

  /** For text that belongs to no job. */
  readonly hidePasswords: Hide = (text) => passwordHider([...this.#passwords.values()].flat())(text);

  #start(): Thread {
    if (this.#closing) throw new Error("The threads are closed.");
    if (this.#all.length === 0) assertOwnFiles();
    const thread: Thread = new Piscina({
      filename: ENTRY.href,
      minThreads: 1,
      maxThreads: 1,
      idleTimeout: Infinity,
      // The default blocks an idle thread's event loop, and its timers and sockets with it.
      atomics: "disabled",
      recordTiming: false,
      // A thread starts before the config has run, and must see the variables that it loads.
      env: SHARE_ENV as unknown as NodeJS.ProcessEnv,
    });
    thread.on("message", (message: ThreadMessage) => {
      if (message.kind === "warning") this.onWarning(message.message);
      else if (message.kind === "passwords") this.#passwords.set(message.id, message.passwords);
      else this.#stepListeners.get(message.id)?.(message);
    });
    // A thread that dies with a task rejects that task instead. Either way piscina replaces it.
    thread.on("error", (error) => {
      if (!this.#hasFailedToLoad(thread, error)) this.onWarning(`An idle capture thread died: ${messageOf(error)}`);
    });
    this.#all.push(thread);
    return thread;
  }

  /** Piscina does not replace a thread that died while loading, so its jobs would wait for ever. */
  #hasFailedToLoad(thread: Thread, error: unknown): boolean {
    if (thread.threads.length > 0 || this.#closing) return false;
    this.#loadError ??= brokenInstall(`Could not load ${fileURLToPath(ENTRY)}: ${messageOf(error)}`, error);
    for (const hardStop of this.#running.keys()) hardStop.abort();
    return true;
  }

  async run(task: Omit<JobTask, "activeJob">): Promise<ThreadResult> {
    if (this.#loadError) throw this.#loadError;
    const { id, visit, settings } = task;
    const thread = this.#idle.shift() ?? this.#start();
    const activeJob = new Int32Array(new SharedArrayBuffer(4)).fill(id);
    const hardStop = new AbortController();
    let latest: StepMessage | undefined;
    let isOnTour = false;
    let startedAt = performance.now();
    const stopAfter = (ms: number): NodeJS.Timeout => setTimeout(() => hardStop.abort(), ms).unref();
    // A thread that never takes the job is blocked by what an earlier one left behind.
    let timer = stopAfter(TEARDOWN_LIMIT_MS + settings.timeouts.cell);
    this.#stepListeners.set(id, (message) => {
      steps.publish({ id, step: message.step });
      // The deadline starts with the job's first step, not while its thread is still loading.
      if (!latest) startedAt = performance.now();
      isOnTour ||= message.step === "sharing";
      const startsCell = !latest || message.step === "sharing";
      if (startsCell || message.step === "teardown") {
        clearTimeout(timer);
        timer = stopAfter(startsCell ? settings.timeouts.cell + DEADLINE_GRACE_MS : TEARDOWN_LIMIT_MS);
      }
      latest = message;
    });
    try {
      const transferList = "port" in task.browser ? [task.browser.port] : [];
      const result = thread.run({ ...task, activeJob }, { signal: hardStop.signal, transferList });
      this.#running.set(hardStop, result);
      return await result;
    } catch (error) {
      if (!latest && !hardStop.signal.aborted) this.#hasFailedToLoad(thread, error);
      if (this.#loadError) throw this.#loadError;
      const failure: Failure = hardStop.signal.aborted
        ? timeoutFailure(latest?.step ?? "scenario", settings.timeouts.cell, BLOCKED)
        : { code: "INTERNAL_ERROR", message: `The capture thread died: ${messageOf(error)}` };
      const isBystander = activeJob[0] !== id || (!latest && hardStop.signal.aborted);
      return {
        url: visit.url,
        output: undefined,
        diagnostics: emptyDiagnostics(),
        ...(latest?.evidence as Evidence<JobResult["output"]> | undefined),
        durationMs: Math.round(performance.now() - startedAt),
        failures: [failure],
        passwords: this.#passwords.get(id),
        ...(isOnTour ? { fault: "lost-on-tour" } : {}),
        ...(isBystander && { fault: "thread-blocked", blockedBy: latest && activeJob[0] }),
      };
    } finally {
      clearTimeout(timer);
      this.#running.delete(hardStop);
      this.#idle.push(thread);
      this.#stepListeners.delete(id);
      steps.publish({ id, step: "done" });
    }
  }

  /** Ends the threads that have a job, which are then replaced. The idle ones stay warm. */
  async interrupt(): Promise<void> {
    for (const hardStop of this.#running.keys()) hardStop.abort();
    await Promise.allSettled(this.#running.values());
  }

  /** Does not wait for a thread that is inside a synchronous call, which nothing can interrupt. */
  async close(): Promise<void> {
    await (this.#closing ??= within(SHUTDOWN_LIMIT_MS, Promise.all(this.#all.map((thread) => thread.destroy()))));
  }
}
