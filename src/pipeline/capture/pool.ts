import { availableParallelism } from "node:os";
import type { Cell, CellResult } from "../../contracts/cell.js";
import type { Config } from "../../contracts/config.js";
import { outputError } from "../../contracts/errors.js";
import { launchBrowser } from "./browser-process.js";
import type { CellRunner } from "./capture.js";
import { findBrowser } from "./find-browser.js";
import { SharedBrowser } from "./shared-browser.js";
import { Threads } from "./threads.js";

const MAX_DEFAULT_WORKERS = 8;

export interface PoolOptions {
  config: Config;
  configFolder: string;
  artifactsFolder: string;
  total: number;
  headed: boolean | undefined;
  signal: AbortSignal | undefined;
}

/** Runs cells on warm threads against the shared browser. */
export class CapturePool implements CellRunner {
  readonly workers: number;
  readonly warnings: string[] = [];
  readonly #options: PoolOptions;
  readonly #threads: Threads;
  readonly #browser: SharedBrowser;
  #closing: Promise<void> | undefined;

  constructor(options: PoolOptions) {
    const { config, configFolder, total, headed = false } = options;
    this.#options = options;
    this.workers = Math.min(config.workers ?? Math.min(availableParallelism(), MAX_DEFAULT_WORKERS), total);
    this.#threads = new Threads(this.workers);
    this.#browser = new SharedBrowser(async () => {
      const executablePath = await findBrowser({ ...config.browser, configFolder, headed });
      return launchBrowser({ executablePath, args: config.browser.args, headed });
    });
  }

  async start(): Promise<void> {
    const lease = await this.#browser.lease();
    await lease.release(true);
  }

  async run(cell: Cell): Promise<CellResult> {
    const { config, artifactsFolder } = this.#options;
    const settings = { baseURL: config.baseURL, failOn: config.failOn, timeouts: config.timeouts };
    const lease = await this.#browser.lease();
    const result = await this.#threads.run({ cell, settings, artifactsFolder, endpoint: lease.endpoint });
    const isHealthy = result.fault !== "browser-died" && result.fault !== "context-stuck";
    await lease.release(isHealthy);
    if (!result.fault || result.failures.length === 0) this.#browser.noteProgress();
    if (result.writeError) throw outputError(result.writeError.path, result.writeError);
    return result;
  }

  close(): Promise<void> {
    this.#closing ??= Promise.all([this.#threads.close(), this.#browser.close()]).then(() => {});
    return this.#closing;
  }
}
