// Tells whether a visit would receive today what it did before. Each distinct read is asked once.
import PQueue from "p-queue";
import type { AuthState } from "../config/storage-state.js";
import type { AnswerSummary, InterceptedAnswer, Read, VisitInputs } from "../protocol/inputs.js";
import type { Job, JobKind, JobResult } from "../protocol/jobs.js";
import { plainVisit, type Visit } from "../protocol/visit.js";
import { stableText } from "../shared/stable-text.js";
import { originOf, withoutQuery } from "../shared/urls.js";
import { NO_ANSWER } from "./answer.js";
import { ask } from "./ask.js";
import type { Setting } from "./makings.js";
import {
  bindingsDigest,
  configValues,
  loginDigest,
  loginValues,
  referencesIn,
  serverDigest,
  today,
  withValues,
} from "./values.js";

export interface Jobs {
  readonly workers: number;
  run<Kind extends JobKind>(job: Job<Kind>, options?: { mayWarmUp?: boolean }): Promise<JobResult<Kind>>;
  signIn(auth: Visit["auth"]): Promise<AuthState | undefined>;
}

/** Why a cell cannot be carried. It reads as the end of "captured, since …". */
export interface Reason {
  text: string;
  /** It will hold for the next scan too. */
  isLasting?: boolean;
  /** The read that differed, by its stored address, and the digest that it has now. */
  read?: { url: string; digest: string; name: string };
}

type Answer = AnswerSummary & Partial<InterceptedAnswer>;

/** As many as a browser asks of one host. */
const READS_AT_ONCE = 6;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

class Difference extends Error {
  readonly reason: Reason;

  constructor(reason: Reason) {
    super(reason.text);
    this.reason = reason;
  }
}

export class Recheck {
  readonly #setting: Setting;
  readonly #jobs: Jobs;
  readonly #answers = new Map<string, Promise<Answer | undefined>>();
  readonly #direct = new PQueue({ concurrency: READS_AT_ONCE });
  readonly #throughThreads = new PQueue();

  constructor(setting: Setting, jobs: Jobs) {
    [this.#setting, this.#jobs] = [setting, jobs];
  }

  stop(): void {
    this.#direct.clear();
    this.#throughThreads.clear();
  }

  async differenceIn(inputs: VisitInputs, visit: Visit): Promise<Reason | undefined> {
    const { reads, pinned, bindings, interception, day } = inputs;
    if (day !== undefined && day !== today()) return { text: "the page shows a date, and the day has changed" };
    const login = loginValues(await this.#jobs.signIn(inputs.auth));
    if (loginDigest(login) !== inputs.login) return { text: "the login changed" };
    const given = new Map([...configValues(this.#setting.config.baseURL, visit.context), ...login]);
    const answers: Promise<Answer>[] = [];
    const valueOf = async (name: string): Promise<string> => {
      const [index = 0, place = 0] = name.split(".").map(Number);
      return given.get(name) ?? (await answers[index])?.variables[place] ?? "";
    };
    for (const stored of reads) {
      // If the document differs, nothing else needs asking.
      const first = answers[0];
      answers.push((async () => this.#repeat(stored, await resolve(stored, valueOf, first), visit, inputs))());
    }
    for (const outcome of await Promise.allSettled(answers)) {
      if (outcome.status === "fulfilled") continue;
      if (outcome.reason instanceof Difference) return outcome.reason.reason;
      throw outcome.reason;
    }
    const now = await Promise.all(answers);
    if (interception && interception.server !== serverDigest(now.flatMap(({ serverFetches = [] }) => serverFetches)))
      return { text: "what the app's server fetches changed" };
    if (bindingsDigest(now, await Promise.all(pinned.map(valueOf))) === bindings) return undefined;
    return { text: "an id or a file name that the page shows or shares changed" };
  }

  async #repeat(stored: VisitInputs["reads"][number], read: Read, visit: Visit, inputs: VisitInputs): Promise<Answer> {
    const isOwn = originOf(read.url) === originOf(visit.url);
    const name = isOwn ? new URL(read.url).pathname : withoutQuery(read.url);
    if (!this.#mayAsk(read.url, visit)) {
      // The browser's own rules refused it, and they are the same.
      if (stored.digest === NO_ANSWER.digest) return NO_ANSWER;
      throw new Difference({ text: `${name} is reached by the browser's own proxy or name rules`, isLasting: true });
    }
    const answer = await this.#ask(read, visit, inputs);
    if (!answer) throw new Difference({ text: `${name} could not be read again` });
    if (answer.digest === stored.digest) return answer;
    throw new Difference({ text: `${name} changed`, read: { url: stored.url, digest: answer.digest, name } });
  }

  /** Nothing may go around a proxy, or to a host that the browser was kept from. */
  #mayAsk(url: string, { context }: Visit): boolean {
    const { config, browsing } = this.#setting;
    const hasOwnNetwork =
      browsing.connect ?? context.proxy ?? config.browser.args.find((arg) => /^--(host-r|proxy-)/.test(arg));
    return !hasOwnNetwork || LOOPBACK.test(new URL(url).hostname);
  }

  #ask(read: Read, visit: Visit, { interception }: VisitInputs): Promise<Answer | undefined> {
    const mocks = read.isIntercepted ? interception?.mocks : undefined;
    const askSettings = {
      timeoutMs: this.#setting.config.timeouts.readiness,
      ignoreHTTPSErrors: visit.context.ignoreHTTPSErrors ?? false,
    };
    const key = stableText([read, mocks]);
    const start = async (): Promise<Answer | undefined> => {
      if (!mocks) return this.#direct.add(() => ask(read, askSettings).catch(() => undefined));
      const job = {
        kind: "ask-again",
        visit: { ...plainVisit(visit), auth: false, mocks, read, askSettings },
      } as const;
      this.#throughThreads.concurrency = this.#jobs.workers;
      return (await this.#throughThreads.add(() => this.#jobs.run(job, { mayWarmUp: false }))).output;
    };
    const answer = this.#answers.get(key) ?? start();
    this.#answers.set(key, answer);
    return answer;
  }
}

async function resolve(
  { digest: _digest, ...read }: VisitInputs["reads"][number],
  valueOf: (name: string) => Promise<string>,
  after: Promise<unknown> | undefined,
): Promise<Read> {
  await after;
  const names = [read.url, ...Object.values(read.headers)].flatMap(referencesIn);
  const values = new Map(await Promise.all(names.map(async (name) => [name, await valueOf(name)] as const)));
  const fill = (template: string): string => withValues(template, (name) => values.get(name) ?? "");
  const headers = Object.entries(read.headers).map(([name, value]): [string, string] => [name, fill(value)]);
  return { ...read, url: fill(read.url), headers: Object.fromEntries(headers) };
}
