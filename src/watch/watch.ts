// Open, run, run, …: one warm engine, and a scan of what has changed after every save.
import path from "node:path";
import PQueue from "p-queue";
import { Engine } from "../engine/engine.js";
import type { ExploreListener } from "../pipeline/discover/probing/prober.js";
import type { ScanOptions } from "../pipeline/input/options.js";
import type { RecordListener } from "../pipeline/normalize/normalize.js";
import { codeFoldersOf } from "../engine/job-runner.js";
import { runOnEngine, type Scanned } from "../pipeline/run.js";
import { toStatecraftError, type StatecraftError } from "../shared/errors.js";
import { resolveUserPath } from "../shared/user-paths.js";
import { AppMonitor } from "./app-monitor.js";
import { Lookout } from "./lookout.js";
import { watchProjectFiles, type ProjectFiles } from "./project-files.js";
import { Schedule } from "./schedule.js";

export interface WatchListener {
  /** `files` are those saved since the last round that ended. Gives the listeners for this round's cells. */
  onRound(files: string[]): Pick<ScanOptions, "onProgress"> & ExploreListener & RecordListener;
  onResult(result: Scanned): void;
  onError(error: StatecraftError): void;
  onAppDown(): void;
}

/** An editor may write a file in two steps, and a dev server needs a moment to hear of it. */
const AFTER_SAVE_MS = 40;
/** For what the lookout cannot ask, such as a POST, in case the first look after a save was too early for it. */
const SECOND_LOOK_MS = 1500;
/** After this, a round starts the config's server again. */
const RESTART_PATIENCE_MS = 5000;
/** A file that changes during this many rounds in a row is taken to be the app's own doing. */
const MAX_INTERRUPTIONS = 4;

export class Watcher {
  readonly #options: ScanOptions;
  readonly #listener: WatchListener;
  readonly #engine = new Engine();
  readonly #schedule = new Schedule();
  readonly #app = new AppMonitor((isUp) => this.#onApp(isUp));
  readonly #lookout = new Lookout(this.#engine, () => this.#schedule.set(0));
  readonly #turns = new PQueue({ concurrency: 1 });
  readonly #saved = new Set<string>();
  readonly #interruptions = new Map<string, number>();
  #round: AbortController | undefined;
  /** The app may have been half there, or a file has changed that was not allowed to interrupt. */
  #isInDoubt = false;
  #isAppStarting = true;

  constructor(options: ScanOptions, listener: WatchListener) {
    [this.#options, this.#listener] = [options, listener];
  }

  /** Breaks off a round for `work`, which changes what a scan is judged by, and then starts another. */
  async betweenRounds(work: () => Promise<void>): Promise<void> {
    this.#round?.abort();
    await this.#turns.add(work).finally(() => this.#schedule.set(AFTER_SAVE_MS));
  }

  /** Ends only by rejecting, once the signal aborts. */
  async run(signal: AbortSignal): Promise<never> {
    const { cwd = process.cwd(), junit, markdown, config } = this.#options;
    const ownFiles = [junit ?? [], markdown ?? []].flat().map((file) => resolveUserPath(cwd, file));
    const files = await watchProjectFiles(cwd, ownFiles, {
      onChange: (file) => this.#onSave(file),
      onError: (error) => this.#listener.onError(toStatecraftError(error)),
    });
    if (typeof config === "string") files.add([path.dirname(resolveUserPath(cwd, config))]);
    signal.addEventListener("abort", () => this.#round?.abort());
    try {
      for (this.#schedule.set(0); ;) {
        await this.#schedule.next(signal);
        await this.#lookout.stop();
        signal.throwIfAborted();
        await this.#turns.add(async () => (signal.aborted ? undefined : this.#runRound(files)));
      }
    } finally {
      this.#app.follow(undefined);
      await this.#lookout.stop();
      await Promise.all([files.close(), this.#engine.close()]);
    }
  }

  #onSave(file: string): void {
    if (!this.#round) this.#interruptions.delete(file);
    else if (!this.#round.signal.aborted) this.#interruptions.set(file, (this.#interruptions.get(file) ?? 0) + 1);
    if ((this.#interruptions.get(file) ?? 0) > MAX_INTERRUPTIONS) return void (this.#isInDoubt = true);
    this.#saved.add(file);
    this.#lookout.noteSave();
    this.#round?.abort();
    this.#schedule.set(AFTER_SAVE_MS);
  }

  #onApp(isUp: boolean): void {
    if (isUp && this.#round && this.#isAppStarting) return;
    this.#round?.abort();
    if (!isUp) this.#listener.onAppDown();
    this.#schedule.set(isUp ? 0 : RESTART_PATIENCE_MS);
  }

  async #runRound(files: ProjectFiles): Promise<void> {
    const { signal } = (this.#round = new AbortController());
    const saved = [...this.#saved];
    [this.#isInDoubt, this.#isAppStarting] = [false, true];
    const { onProgress, onRecord } = this.#listener.onRound(saved);
    try {
      const result = await runOnEngine(this.#engine, {
        ...this.#options,
        changed: true,
        signal,
        onRecord,
        onInputs: (project, visits) => this.#lookout.follow(project, visits),
        onProgress: (progress) => {
          this.#isAppStarting = false;
          onProgress?.(progress);
        },
        onPrepared: (project) => {
          files.add(codeFoldersOf(project));
          this.#app.follow(project.config.baseURL);
        },
      });
      if (!signal.aborted) this.#saved.clear();
      this.#listener.onResult(result);
      const hasNews = result.recaptures?.hasNewAnswers ?? false;
      if (!signal.aborted && (hasNews ? this.#isInDoubt : saved.length > 0)) this.#schedule.set(SECOND_LOOK_MS);
    } catch (cause) {
      const error = toStatecraftError(cause);
      // No save can mend a wrong flag.
      if (error.code === "RECOVERY_FAILED" || (error.code === "USAGE" && !signal.aborted)) throw error;
      if (error.code === "APP_UNREACHABLE") this.#app.noteDown();
      if (!signal.aborted) this.#listener.onError(error);
      // The lookout must not start a server that is down. The monitor tells when it is back.
      if (error.code === "APP_UNREACHABLE") return;
    } finally {
      this.#round = undefined;
    }
    if (!signal.aborted) this.#lookout.start();
  }
}
