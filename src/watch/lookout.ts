// A build may end at any time after a save, and write where nothing is watched. So between rounds the app itself is asked.
import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../engine/engine.js";
import { JobRunner } from "../engine/job-runner.js";
import { Replay } from "../inputs/replay.js";
import { survey, type RecordedVisit } from "../inputs/survey.js";
import type { Project } from "../pipeline/input/prepare.js";
import { loginVisit } from "../pipeline/input/visits.js";
import type { StoredRead } from "../protocol/inputs.js";
import { withoutQuery } from "../shared/urls.js";

/** The pause grows with the time since the round. The shortest is long enough for a clock in an answer to tick. */
const PAUSE = { shortestMs: 1000, longestMs: 30_000, shareOfWait: 0.25 };
/** Asking takes at most about a tenth of the app's time. */
const PAUSE_PER_ASKING_TIME = 10;
/** An address that starts more rounds than this without a save gives live data, and not a build's output. */
const MAX_ROUNDS_PER_ADDRESS = 3;

type Digests = Map<StoredRead, string>;

/** It stays the same from round to round, as long as the page gets the same answer. */
function keyOf({ url, digest }: StoredRead): string {
  return `${digest} ${url}`;
}

export class Lookout {
  readonly #engine: Engine;
  readonly #onNews: () => void;
  /** By `keyOf`: the answer that last started a round, which the browser may never get. */
  #reported = new Map<string, string>();
  readonly #rounds = new Map<string, number>();
  #scene: { project: Project; visits: RecordedVisit[] } | undefined;
  #stopping = new AbortController();
  #looking: Promise<void> | undefined;

  constructor(engine: Engine, onNews: () => void) {
    [this.#engine, this.#onNews] = [engine, onNews];
  }

  /** Takes what the pictures of the report were made from. */
  follow(project: Project, visits: RecordedVisit[]): void {
    this.#scene = { project, visits };
    const keys = new Set(visits.flatMap(({ inputs }) => inputs.reads.flatMap((read) => (read ? keyOf(read) : []))));
    this.#reported = new Map([...this.#reported].filter(([key]) => keys.has(key)));
  }

  noteSave(): void {
    this.#rounds.clear();
  }

  /** Looks until there is news, or until `stop`. */
  start(): void {
    if (!this.#scene) return;
    this.#stopping = new AbortController();
    // Whatever is wrong with the app or the login is for the next round to tell.
    this.#looking = this.#look(this.#scene.project, this.#scene.visits, this.#stopping.signal).catch(() => {});
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#looking;
  }

  async #look(project: Project, visits: RecordedVisit[], signal: AbortSignal): Promise<void> {
    const jobs = new JobRunner(this.#engine, {
      project,
      ...project.browsing,
      loginVisit: (auth, login) => loginVisit(project, auth, login),
    });
    let replay: Replay | undefined;
    let stopped: Promise<void> | undefined;
    const stop = (): void => {
      replay?.stop();
      stopped = jobs.stop();
    };
    signal.addEventListener("abort", stop);
    try {
      // Only a thread can ask a server that answers under a cell's mocks.
      if (visits.some(({ inputs }) => inputs.interception)) await jobs.start(1);
      const startedAt = performance.now();
      let last: Digests = new Map();
      for (let pause = PAUSE.shortestMs; ;) {
        await sleep(pause, undefined, { signal });
        const askedAt = performance.now();
        const now = await survey(visits, (replay = new Replay(project, jobs)), jobs);
        signal.throwIfAborted();
        const changed = [...now].filter(([read, digest]) => this.#isNews(read, digest));
        // An answer counts once it has held for two looks: a build may be half done, and some answers never hold.
        const steady = changed.filter(([read, digest]) => last.get(read) === digest);
        if (steady.length > 0) return this.#report(steady);
        const hasJustChanged = changed.some(([read]) => !this.#isNews(read, last.get(read)));
        const idle = hasJustChanged ? 0 : Math.min(PAUSE.longestMs, (askedAt - startedAt) * PAUSE.shareOfWait);
        pause = Math.max(PAUSE.shortestMs, idle, (performance.now() - askedAt) * PAUSE_PER_ASKING_TIME);
        last = now;
      }
    } finally {
      signal.removeEventListener("abort", stop);
      await stopped;
    }
  }

  #isNews(read: StoredRead, digest: string | undefined): boolean {
    const isLive = (this.#rounds.get(withoutQuery(read.url)) ?? 0) >= MAX_ROUNDS_PER_ADDRESS;
    return !isLive && digest !== undefined && digest !== (this.#reported.get(keyOf(read)) ?? read.digest);
  }

  #report(changes: [StoredRead, string][]): void {
    for (const [read, digest] of changes) this.#reported.set(keyOf(read), digest);
    for (const address of new Set(changes.map(([{ url }]) => withoutQuery(url))))
      this.#rounds.set(address, (this.#rounds.get(address) ?? 0) + 1);
    this.#onNews();
  }
}
