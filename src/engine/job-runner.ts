import { availableParallelism } from "node:os";
import type { AuthState } from "../config/schema/auth.js";
import type { Config } from "../config/schema/config.js";
import { readStorageState } from "../config/user-files.js";
import type { CellRunner } from "../pipeline/capture/capture.js";
import type { CaptureSettings, Cell, CellResult } from "../protocol/cell.js";
import { cellName } from "../report/cell-id.js";
import { redactText } from "../report/redact.js";
import { acceptsConnections } from "../shared/connections.js";
import { outputError, StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { Attempts } from "./attempts.js";
import { findBrowser } from "./browser/find-browser.js";
import { launchBrowser } from "./browser/launch.js";
import { assertBrowserReaches } from "./browser/reach-app.js";
import { reachRemoteBrowser } from "./browser/remote-browser.js";
import { SharedBrowser } from "./browser/shared-browser.js";
import { Turns } from "./shared-exclusive-lock.js";
import { Threads } from "./threads.js";

const MAX_DEFAULT_WORKERS = 8;

export interface PoolOptions {
  config: Config;
  configFolder: string;
  artifactsFolder: string;
  scratchFolder: string | undefined;
  total: number;
  login: Cell | undefined;
  headed: boolean | undefined;
  trace: boolean | undefined;
  connect: string | undefined;
  /** Threads that have started already. */
  threads?: Threads;
}

/** Runs cells on warm threads against the shared browser. */
export class CapturePool implements CellRunner {
  readonly workers: number;
  readonly warnings: string[] = [];
  readonly #options: PoolOptions;
  readonly #settings: CaptureSettings;
  readonly #threads: Threads;
  readonly #browser: SharedBrowser;
  readonly #turns = new Turns();
  readonly #names = new Map<number, string>();
  readonly #attempts: Attempts;
  #auth: AuthState | undefined;
  #closing: Promise<void> | undefined;

  constructor(options: PoolOptions) {
    const { config, configFolder, scratchFolder, total, headed = false, trace = false } = options;
    const { baseURL, failOn, timeouts } = config;
    this.#options = options;
    this.#settings = { baseURL, failOn, timeouts, trace, isDirectlyReachable: false };
    this.workers = Math.min(
      config.workers ?? Math.min(availableParallelism(), MAX_DEFAULT_WORKERS),
      Math.max(1, total),
    );
    this.#attempts = new Attempts((cell) => this.#runDespiteCrash(cell), config.webServer !== undefined);
    this.#threads = options.threads ?? new Threads();
    this.#threads.onWarning = (message) => this.#warn(message);
    this.#browser = new SharedBrowser(async () => {
      if (options.connect) return reachRemoteBrowser(options.connect, config.browser.args, headed);
      const executablePath = await findBrowser({ ...config.browser, configFolder, headed });
      return launchBrowser({ executablePath, args: config.browser.args, headed, scratchFolder });
    });
  }

  /** The browser starts while the app does. */
  async start(appStarted: Promise<CaptureSettings["interception"]>): Promise<void> {
    const { baseURL } = this.#settings;
    // Every cell waits for the browser, so a core stays free until this thread has loaded Playwright and launched it.
    this.#threads.growTo(Math.min(this.workers, availableParallelism() - 1));
    const leasing = this.#browser.lease();
    this.#threads.growTo(this.workers);
    const [lease, isReachable] = await Promise.all([leasing, appStarted.then(() => acceptsConnections(baseURL))]);
    this.#settings.isDirectlyReachable = isReachable;
    const interception = await appStarted;
    this.#settings.interception = interception;
    if (interception && !interception.privateKey) {
      this.#warn(
        "The app's server was already running, so interceptFetch had no effect, and what it fetches stayed real.",
      );
    }
    if (!isReachable) await assertBrowserReaches(baseURL, lease.address);
    await lease.release(true);
    this.#auth = await this.#signIn();
  }

  run(cell: Cell): Promise<CellResult> {
    return this.#attempts.run(cell);
  }

  close(): Promise<void> {
    this.#closing ??= Promise.all([this.#threads.close(), this.#browser.close()]).then(() => {});
    return this.#closing;
  }

  async #signIn(): Promise<AuthState | undefined> {
    const { config, configFolder, login } = this.#options;
    if (config.auth?.storageState) return readStorageState(configFolder, config.auth.storageState);
    if (!login) return undefined;
    const { auth, failures, url } = await this.#runDespiteCrash(login);
    if (auth) return auth;
    const message = redactText(`The login in ${login.scenario?.source} failed at ${url} : ${failures[0]?.message}`);
    throw new StatecraftError("AUTH_FAILED", message, "Run the scan with --headed to watch the login.");
  }

  async #runDespiteCrash(cell: Cell): Promise<CellResult> {
    this.#names.set(cell.index, cellName(cell));
    const result = await this.#turns.together(() => this.#attempt(cell));
    if (!result.fault || result.failures.length === 0) return result;
    // Alone, so that a second crash is this cell's own and takes no bystander with it.
    return this.#turns.alone(() => this.#attempt(cell));
  }

  /** A visit that may meet a dev server's first compile gets as long as the server got to start. */
  #settingsFor({ purpose, checksLoading }: Cell): CaptureSettings {
    const patience = Math.max(0, ...(this.#options.config.webServer ?? []).map((server) => server.timeout));
    if (purpose === "capture" || purpose === "probe" || checksLoading || patience === 0) return this.#settings;
    const { navigation, readiness, cell } = this.#settings.timeouts;
    return {
      ...this.#settings,
      timeouts: { navigation: navigation + patience, readiness: readiness + patience, cell: cell + patience },
    };
  }

  async #attempt(cell: Cell): Promise<CellResult> {
    const { artifactsFolder } = this.#options;

    const lease = await this.#browser.lease();
    const { blockedBy, ...result } = await this.#threads.run({
      cell,
      settings: this.#settingsFor(cell),
      auth: cell.usesAuth ? this.#auth : undefined,
      artifactsFolder,
      browser: lease.address,
    });
    await lease.release(result.fault !== "browser-died" && result.fault !== "context-stuck");
    if (!result.fault || result.failures.length === 0) this.#browser.noteProgress();
    if (result.writeError) throw outputError(result.writeError.path, result.writeError);
    if (result.fault === "thread-blocked") {
      const culprit = this.#names.get(blockedBy ?? -1) ?? "a cell";
      this.#warn(`After ${culprit} had finished, its scenario blocked a capture thread.`);
    }
    return result;
  }

  #warn(message: string): void {
    if (this.warnings.length < LIMITS.diagnostics && !this.warnings.includes(message)) this.warnings.push(message);
  }
}
