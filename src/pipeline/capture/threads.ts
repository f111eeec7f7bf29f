import { Piscina } from "piscina";
import { timeoutFailure, type CellResult, type CellTask, type Step, type ThreadMessage } from "../../contracts/cell.js";
import { messageOf } from "../../contracts/errors.js";
import { emptyDiagnostics, type Failure } from "../../contracts/report.js";
import { within } from "../../contracts/time.js";

/** A thread enforces its cell's deadline itself. One that is this late cannot run timers, and is ended. */
const DEADLINE_GRACE_MS = 2000;
const TEARDOWN_LIMIT_MS = 20_000;
const SHUTDOWN_LIMIT_MS = 300;

/** The capture threads, and the hard deadline over each cell. */
export class Threads {
  readonly #piscina: Piscina<CellTask, CellResult>;
  readonly #stepListeners = new Map<number, (step: Step) => void>();

  constructor(count: number) {
    this.#piscina = new Piscina({
      filename: new URL("../../../workers/entry.js", import.meta.url).href,
      minThreads: count,
      maxThreads: count,
      idleTimeout: Infinity,
      // The default blocks an idle thread's event loop, and its timers and sockets with it.
      atomics: "disabled",
      stricterFIFO: true,
      recordTiming: false,
    });
    this.#piscina.on("message", (message: ThreadMessage) => this.#stepListeners.get(message.index)?.(message.step));
    // A thread that dies with a task rejects that task, and piscina replaces it.
    this.#piscina.on("error", () => {});
  }

  async run(task: CellTask): Promise<CellResult> {
    const { cell, settings } = task;
    const hardStop = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    let step: Step = "scenario";
    let startedAt = performance.now();
    this.#stepListeners.set(cell.index, (next) => {
      step = next;
      // The deadline starts with the cell's first step, not while its thread is still loading.
      if (timer && next !== "teardown") return;
      if (!timer) startedAt = performance.now();
      clearTimeout(timer);
      const limit = next === "teardown" ? TEARDOWN_LIMIT_MS : settings.timeouts.cell + DEADLINE_GRACE_MS;
      timer = setTimeout(() => hardStop.abort(), limit);
    });
    try {
      return await this.#piscina.run(task, { signal: hardStop.signal });
    } catch (error) {
      const failure: Failure = hardStop.signal.aborted
        ? timeoutFailure(
            step,
            settings.timeouts.cell,
            " It blocked its thread, in an endless loop or a synchronous call.",
          )
        : { code: "INTERNAL_ERROR", message: `The capture thread died: ${messageOf(error)}` };
      const durationMs = Math.round(performance.now() - startedAt);
      return { url: cell.url, durationMs, hasScreenshot: false, failures: [failure], diagnostics: emptyDiagnostics() };
    } finally {
      clearTimeout(timer);
      this.#stepListeners.delete(cell.index);
    }
  }

  /** Does not wait for a thread that is inside a synchronous call, which nothing can interrupt. */
  async close(): Promise<void> {
    await within(SHUTDOWN_LIMIT_MS, this.#piscina.destroy());
  }
}
