// Tells whether a visit would receive today what it did before.
import type { CookieInput, Read, StoredRead, VisitInputs } from "../protocol/inputs.js";
import type { Visit } from "../protocol/visit.js";
import { originOf, withoutQuery } from "../shared/urls.js";
import { NO_ANSWER } from "./answer.js";
import { cookieValue, isSameCookie } from "./cookies.js";
import { dayAt } from "./day.js";
import type { Setting } from "./makings.js";
import { Replay, type Answer, type Jobs, type Replayed } from "./replay.js";
import { bindingsDigest, loginDigest, loginValues, serverDigest } from "./values.js";
import { whichVariableChanged } from "./variables.js";

/** Why a cell cannot be carried. It reads as the end of "captured, since …". */
export interface Reason {
  text: string;
  /** It will hold for the next scan too. */
  isLasting?: boolean;
  /** The read that differed, by its stored address, and the digest that it has now. */
  read?: { url: string; digest: string; name: string };
}

class Difference extends Error {
  readonly reason: Reason;

  constructor(reason: Reason) {
    super(reason.text);
    this.reason = reason;
  }
}

export class Recheck {
  readonly #jobs: Jobs;
  readonly #replay: Replay;
  readonly #recording: Setting["recording"];

  constructor(setting: Setting, jobs: Jobs) {
    [this.#jobs, this.#replay, this.#recording] = [jobs, new Replay(setting, jobs), setting.recording];
  }

  stop(): void {
    this.#replay.stop();
  }

  async differenceIn(inputs: VisitInputs, visit: Visit): Promise<Reason | undefined> {
    const { pinned, bindings, interception, day, variables, cookies, recorded = {} } = inputs;
    if (Object.entries(recorded).some(([page, digest]) => this.#recording?.digestOf(page) !== digest))
      return { text: "the recording changed" };
    if (day !== undefined && day !== dayAt(Date.now(), visit.context.timezoneId))
      return { text: "the clock was read, and the day has changed" };
    const variable = whichVariableChanged(variables);
    if (variable) return { text: variable };
    const login = loginValues(await (this.#recording?.loginFor(visit.auth, visit) ?? this.#jobs.signIn(inputs.auth)));
    if (loginDigest(login) !== inputs.login) return { text: "the login changed" };
    // If the document differs, nothing else is asked.
    const replayed = this.#replay.start(inputs, visit, login, (read, stored) =>
      this.#repeat(stored, read, visit, inputs),
    );
    for (const outcome of await Promise.allSettled(replayed.answers)) {
      if (outcome.status === "fulfilled") continue;
      if (outcome.reason instanceof Difference) return outcome.reason.reason;
      throw outcome.reason;
    }
    const now = (await Promise.all(replayed.answers)).map((answer): Answer => answer ?? NO_ANSWER);
    if (interception && interception.server !== serverDigest(now.flatMap(({ serverFetches = [] }) => serverFetches)))
      return { text: "what the app's server fetches changed" };
    for (const cookie of cookies)
      if (!(await this.#isUnchanged(cookie, replayed, visit, inputs)))
        return { text: `the page reads its cookies, and ${cookie.name} changed` };
    if (bindingsDigest(now, await Promise.all(pinned.map(replayed.valueOf))) === bindings) return undefined;
    return { text: "an id or a file name that the page shows or shares changed" };
  }

  async #repeat(stored: StoredRead, read: Read, visit: Visit, inputs: VisitInputs): Promise<Answer> {
    const isOwn = originOf(read.url) === originOf(visit.url);
    const name = isOwn ? new URL(read.url).pathname : withoutQuery(read.url);
    if (!this.#replay.mayAsk(read.url, visit)) {
      // The browser's own rules refused it, and they are the same.
      if (stored.digest === NO_ANSWER.digest) return NO_ANSWER;
      throw new Difference({ text: `${name} is reached by the browser's own proxy or name rules`, isLasting: true });
    }
    const answer = await this.#replay.ask(read, visit, inputs);
    if (!answer) throw new Difference({ text: `${name} could not be read again` });
    if (answer.digest === stored.digest) return answer;
    throw new Difference({ text: `${name} changed`, read: { url: stored.url, digest: answer.digest, name } });
  }

  async #isUnchanged(cookie: CookieInput, replayed: Replayed, visit: Visit, inputs: VisitInputs): Promise<boolean> {
    const { name, setBy } = cookie;
    if (setBy === undefined) return isSameCookie(cookie, await replayed.valueOf(`cookie/${name}`));
    const value = cookieValue((await replayed.answers[setBy])?.cookies ?? [], name);
    if (isSameCookie(cookie, value)) return true;
    const read = await replayed.readAt(setBy);
    const second = read && (await this.#replay.ask(read, visit, inputs, true));
    const another = cookieValue(second?.cookies ?? [], name);
    return another !== "" && isSameCookie(cookie, value, another);
  }
}
