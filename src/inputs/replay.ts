// Repeats the reads of stored visits, without a browser. Each distinct read is asked once.
import PQueue from "p-queue";
import type { AuthState } from "../config/storage-state.js";
import type { AnswerSummary, InterceptedAnswer, Read, StoredRead, VisitInputs } from "../protocol/inputs.js";
import type { Job, JobKind, JobResult } from "../protocol/jobs.js";
import { plainVisit, type Visit } from "../protocol/visit.js";
import { isLoopback } from "../shared/certificates.js";
import { stableText } from "../shared/stable-text.js";
import { ask } from "./ask.js";
import { cookieValue } from "./cookies.js";
import type { Setting } from "./makings.js";
import { configValues, referencesIn, withValues, type Values } from "./values.js";

export interface Jobs {
  readonly workers: number;
  run<Kind extends JobKind>(job: Job<Kind>, options?: { mayWarmUp?: boolean }): Promise<JobResult<Kind>>;
  signIn(auth: Visit["auth"]): Promise<AuthState | undefined>;
}

export type Answer = AnswerSummary & Partial<InterceptedAnswer>;

export interface Replayed {
  /** One for each stored read. */
  answers: Promise<Answer | undefined>[];
  valueOf: (name: string) => Promise<string>;
  /** The read at this index, as it is sent now. */
  readAt(index: number): Promise<Read | undefined>;
}

/** As many as a browser asks of one host. */
const READS_AT_ONCE = 6;

async function resolve({ digest: _digest, ...read }: StoredRead, valueOf: Replayed["valueOf"]): Promise<Read> {
  const names = [read.url, ...Object.values(read.headers)].flatMap(referencesIn);
  const values = new Map(await Promise.all(names.map(async (name) => [name, await valueOf(name)] as const)));
  const fill = (template: string): string => withValues(template, (name) => values.get(name) ?? "");
  const headers = Object.entries(read.headers).map(([name, value]): [string, string] => [name, fill(value)]);
  return { ...read, url: fill(read.url), headers: Object.fromEntries(headers) };
}

export class Replay {
  readonly #setting: Setting;
  readonly #jobs: Jobs;
  readonly #answers = new Map<string, Promise<Answer | undefined>>();
  readonly #direct = new PQueue({ concurrency: READS_AT_ONCE });
  readonly #throughThreads = new PQueue();
  readonly #stopping = new AbortController();

  constructor(setting: Setting, jobs: Jobs) {
    [this.#setting, this.#jobs] = [setting, jobs];
  }

  /** What has not been answered yet then has no answer. */
  stop(): void {
    this.#stopping.abort();
  }

  /** Calls `repeat` for each read, once the first has its answer, and so have those whose values it sends. */
  start(
    { reads }: VisitInputs,
    { context }: Visit,
    login: Values,
    repeat: (read: Read, stored: StoredRead) => Promise<Answer | undefined>,
  ): Replayed {
    const given = new Map([...configValues(this.#setting.config.baseURL, context), ...login]);
    const answers: Replayed["answers"] = [];
    async function valueOf(name: string): Promise<string> {
      const [, index, place, cookie] = /^(\d+)\.(?:(\d+)|cookie\/(.*))$/.exec(name) ?? [];
      if (index === undefined) return given.get(name) ?? "";
      const { variables = [], cookies = [] } = (await answers[Number(index)]) ?? {};
      return cookie === undefined ? (variables[Number(place)] ?? "") : cookieValue(cookies, decodeURIComponent(cookie));
    }
    for (const stored of reads) {
      const after = answers[0] ?? Promise.resolve();
      answers.push(after.then(async () => stored && repeat(await resolve(stored, valueOf), stored)));
    }
    return { answers, valueOf, readAt: async (index) => reads[index] && resolve(reads[index], valueOf) };
  }

  /** Nothing may go around a proxy, or to a host that the browser was kept from. */
  mayAsk(url: string, { context }: Visit): boolean {
    const { config, browsing } = this.#setting;
    const hasOwnNetwork =
      browsing.connect ?? context.proxy ?? config.browser.args.find((arg) => /^--(host-r|proxy-)/.test(arg));
    return !hasOwnNetwork || isLoopback(url);
  }

  /** `isSecond` asks once more for a read that has its answer. */
  ask(read: Read, visit: Visit, { interception }: VisitInputs, isSecond = false): Promise<Answer | undefined> {
    const mocks = read.isIntercepted ? interception?.mocks : undefined;
    const askSettings = {
      timeoutMs: this.#setting.config.timeouts.readiness,
      ignoreHTTPSErrors: visit.context.ignoreHTTPSErrors ?? false,
    };
    const { signal } = this.#stopping;
    const start = async (): Promise<Answer | undefined> => {
      if (!mocks)
        return this.#direct.add(async () =>
          signal.aborted ? undefined : ask(read, askSettings, signal).catch(() => undefined),
        );
      // The read has its own cookies. A recording answers only for the role that it was made for.
      const auth = this.#setting.recording !== undefined && visit.auth;
      const job = {
        kind: "ask-again",
        visit: { ...plainVisit(visit), auth, mocks, read, askSettings },
      } as const;
      this.#throughThreads.concurrency = this.#jobs.workers;
      return this.#throughThreads.add(async () =>
        signal.aborted ? undefined : (await this.#jobs.run(job, { mayWarmUp: false })).output,
      );
    };
    const key = stableText([read, mocks, isSecond]);
    const answer = this.#answers.get(key) ?? start();
    this.#answers.set(key, answer);
    return answer;
  }
}
