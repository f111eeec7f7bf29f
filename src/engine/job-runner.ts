import { randomUUID } from "node:crypto";
import { availableParallelism } from "node:os";
import type { Login } from "../config/schema/auth.js";
import type { AuthState } from "../config/storage-state.js";
import type { Job, JobKind, JobResult } from "../protocol/jobs.js";
import type { LoginVisit } from "../protocol/login.js";
import type { RunSettings } from "../protocol/messages.js";
import type { Visit } from "../protocol/visit.js";
import type { Recorder } from "../recording/making/recorder.js";
import type { Recording } from "../recording/recording.js";
import { cellName } from "../report/cell-id.js";
import { acceptsConnections } from "../shared/connections.js";
import { outputError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { resolveUserPath } from "../shared/user-paths.js";
import { Attempts, type TicketedJob } from "./attempts.js";
import { assertBrowserReaches } from "./browser/reach-app.js";
import type { BrowserSettings, Engine } from "./engine.js";
import { runRecorded, withoutLogins } from "./recorded-jobs.js";
import { Logins } from "./sessions/logins.js";
import { SharedExclusiveLock } from "./shared-exclusive-lock.js";
import { Turns } from "./turns.js";

const MAX_DEFAULT_WORKERS = 8;
/** Its server is not ours. */
const ON_OTHER_SIDE = { interception: undefined, isDirectlyReachable: false, trace: false };

/** Unique across runs, since a thread may still run code that a job of an earlier run left behind. */
let lastJobId = 0;

export interface RunOptions extends BrowserSettings {
  project: BrowserSettings["project"] & { cwd: string; recording?: Recording | undefined; codeFolders?: string[] };
  trace: boolean;
  /** Set for `record`. */
  recorder?: Recorder;
  loginVisit(auth: Visit["auth"], login: Login): LoginVisit;
  /** Absent for a run that writes nothing. */
  staging?: { artifactsFolder: string; otherSideFolder: string; noteTemporaryFolder(folder: string): Promise<void> };
}

export function codeFoldersOf({ cwd, configFolder, config: { webServer = [] } }: RunOptions["project"]): string[] {
  return [cwd, configFolder, ...webServer.map((server) => resolveUserPath(configFolder, server.cwd ?? "."))];
}

/** Runs the jobs of one run on an engine. */
export class JobRunner {
  /** How many jobs to run at once. */
  workers = 1;
  readonly warnings: string[] = [];
  readonly #engine: Engine;
  readonly #options: RunOptions;
  readonly #settings: RunSettings;
  readonly #turns = new Turns();
  readonly #lock = new SharedExclusiveLock();
  readonly #attempts = new Attempts(
    (job, options) => this.#runAndRecord(job, options?.isPatient ?? false),
    (visit) => this.#logins.borrow(visit),
  );
  readonly #names = new Map<number, string>();
  readonly #logins: Logins;
  #starting: Promise<void> | undefined;
  #isStopped = false;

  constructor(engine: Engine, options: RunOptions) {
    const { baseURL, failOn, timeouts } = options.project.config;
    this.#engine = engine;
    this.#options = options;
    this.#settings = {
      runId: randomUUID(),
      baseURL,
      failOn,
      timeouts,
      trace: options.trace,
      codeFolders: options.project.codeFolders ?? codeFoldersOf(options.project),
      isDirectlyReachable: false,
    };
    this.#logins = new Logins(engine, {
      ...options,
      project: options.project.recording?.hasLogins ? withoutLogins(options.project) : options.project,
      runLogin: (visit) => this.#runDespiteCrash({ kind: "login", visit }, true),
      run: (job, ticket) => this.#attempts.run({ ...job, ticket }, false),
      forgetMemory: () => this.#attempts.memories.forget(),
      warn: (message) => this.warn(message),
    });
    engine.threads.onWarning = (message) => this.warn(message);
  }

  /** Gets the app, the browser and enough threads for about this many jobs running. A later call only adds threads. */
  async start(expectedJobs: number): Promise<void> {
    const wanted = this.#options.project.config.workers ?? Math.min(availableParallelism(), MAX_DEFAULT_WORKERS);
    this.workers = Math.min(wanted, Math.max(1, expectedJobs));
    this.#turns.allow(this.workers);
    await (this.#starting ??= this.#startAll());
    this.#engine.threads.growTo(this.workers);
  }

  /** The next `start` starts it again. */
  async stopApp(): Promise<void> {
    this.#starting = undefined;
    this.#attempts.memories.forget();
    await this.#engine.stopServers();
  }

  /** Its version and its system. */
  async describeBrowser(visit: Visit): Promise<string> {
    const lease = await (await this.#engine.browser(this.#options, visit)).lease();
    return lease.describe().finally(() => lease.release(true));
  }

  /** Those of a browser on another machine cannot be seen. */
  async describeFonts(): Promise<string> {
    return this.#options.connect ? "" : this.#engine.fonts();
  }

  /** How the run has signed in. */
  get signIns(): string[] {
    return [...this.#logins.notes];
  }

  /** A job that needs a login waits for this by itself. */
  async signIn(auth: Visit["auth"], otherSide?: string): Promise<AuthState | undefined> {
    return this.#options.project.recording?.loginFor(auth) ?? this.#logins.stateFor(auth, otherSide);
  }

  async reachOtherSide(baseURL: string): Promise<void> {
    const lease = await (await this.#engine.browser(this.#options)).lease();
    await lease.release(true);
    await assertBrowserReaches(baseURL, lease.address(), "Check that the deployment in --against is up.");
  }

  /** It waits for a free worker. `mayWarmUp: false` is for a job whose trouble is its answer. */
  run<Kind extends JobKind>(job: Job<Kind>, { mayWarmUp = true } = {}): Promise<JobResult<Kind>> {
    const { story, otherSide } = job.visit;
    // A running Storybook compiles each story when it is first asked for.
    const mayBeCold = !otherSide && (story ?? this.#options.project.config.webServer) !== undefined;
    return this.#turns.take(job, () =>
      this.#logins.run(job, (ticket) => this.#attempts.run({ ...job, ticket }, mayWarmUp && mayBeCold)),
    );
  }

  warn(message: string): void {
    if (this.warnings.length < LIMITS.diagnostics && !this.warnings.includes(message)) this.warnings.push(message);
  }

  /** Ends the jobs that are still running, and refuses new ones. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all([this.#engine.threads.interrupt(), this.#engine.temporaryFolders.tell(undefined)]);
    await this.#logins.finish();
  }

  #runAndRecord<Kind extends JobKind>(job: TicketedJob<Kind>, isPatient: boolean): Promise<JobResult<Kind>> {
    const run = (each: TicketedJob<Kind>): Promise<JobResult<Kind>> => this.#runDespiteCrash(each, isPatient);
    return this.#options.recorder ? runRecorded(this.#options.recorder, job, run) : run(job);
  }

  async #startAll(): Promise<void> {
    const { project, staging } = this.#options;
    const { baseURL } = project.config;
    const { threads, temporaryFolders } = this.#engine;
    const [browser, servers] = await Promise.all([
      this.#engine.browser(this.#options),
      this.#engine.servers(project),
      temporaryFolders.tell(staging && ((folder) => staging.noteTemporaryFolder(folder))),
    ]);
    browser.forgetLosses();
    // The browser starts while the app does.
    const appStarted = servers.start();
    // Every job waits for the browser, so a core stays free until this thread has loaded Playwright and launched it.
    threads.growTo(Math.min(this.workers, availableParallelism() - 1));
    const leasing = browser.lease();
    threads.growTo(this.workers);
    const [lease, isReachable] = await Promise.all([leasing, appStarted.then(() => acceptsConnections(baseURL))]);
    const interception = await appStarted;
    Object.assign(this.#settings, { isDirectlyReachable: isReachable, interception });
    if (interception && !interception.privateKey) {
      this.warn(
        "The app's server was already running, so interceptFetch had no effect, and what it fetches stayed real.",
      );
    }
    await lease.release(true);
    if (!isReachable) await assertBrowserReaches(baseURL, lease.address());
  }

  async #runDespiteCrash<Kind extends JobKind>(job: TicketedJob<Kind>, isPatient: boolean): Promise<JobResult<Kind>> {
    const { otherSide } = job.visit;
    const own = isPatient ? this.#patientSettings() : this.#settings;
    const settings = otherSide ? { ...own, ...ON_OTHER_SIDE, baseURL: otherSide } : own;
    const result = await this.#lock.shared(() => this.#runOnce(job, settings));
    if (!result.fault || result.failures.length === 0) return result;
    // Alone, so that a second crash is this job's own and takes no bystander with it.
    return this.#lock.exclusive(() => this.#runOnce({ ...job, followers: undefined }, settings));
  }

  /** A visit that may meet a dev server's first compile gets as long as the server got to start. */
  #patientSettings(): RunSettings {
    const patience = Math.max(0, ...(this.#options.project.config.webServer ?? []).map((server) => server.timeout));
    const { navigation, readiness, cell } = this.#settings.timeouts;
    return {
      ...this.#settings,
      timeouts: { navigation: navigation + patience, readiness: readiness + patience, cell: cell + patience },
    };
  }

  async #runOnce<Kind extends JobKind>(
    { ticket, ...job }: TicketedJob<Kind>,
    settings: RunSettings,
  ): Promise<JobResult<Kind>> {
    this.#refuseIfStopped();
    const browser = await this.#engine.browser(this.#options, job.visit);
    const lease = await browser.lease();
    const id = ++lastJobId;
    this.#names.set(id, cellName(job.visit));
    const artifactsFolder = this.#options.staging?.[job.visit.otherSide ? "otherSideFolder" : "artifactsFolder"] ?? "";
    this.#refuseIfStopped();
    const { blockedBy, renewal, ...result } = await this.#engine.threads.run({
      ...job,
      id,
      settings,
      recording:
        job.kind === "login"
          ? undefined
          : (this.#options.recorder?.order ?? this.#options.project.recording?.orderFor(job.visit)),
      auth: this.#options.project.recording?.loginFor(job.visit.auth, job.visit) ?? ticket?.state(),
      artifactsFolder,
      browser: lease.address(),
    });
    if (renewal) ticket?.renew(renewal);
    await lease.release(result.fault !== "browser-died" && result.fault !== "context-stuck");
    if (!result.fault || result.failures.length === 0) browser.forgetLosses();
    if (result.writeError) throw outputError(result.writeError.path, result.writeError);
    if (result.fault === "thread-blocked") {
      const culprit = this.#names.get(blockedBy ?? 0) ?? "a cell";
      this.warn(`After ${culprit} had finished, its scenario blocked a capture thread.`);
    }
    return result as JobResult<Kind>;
  }

  #refuseIfStopped(): void {
    if (this.#isStopped) throw new Error("The run has ended.");
  }
}
