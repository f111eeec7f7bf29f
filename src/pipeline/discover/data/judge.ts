// Decides which of a page's calls are its data, by what they do. Watching comes first, since an experiment costs a visit.
import { keyOfCall, type JudgedCall, type ProbedCall, type Ruling } from "../../../protocol/probe.js";
import type { Comparison } from "./comparison.js";
import type { Effect } from "./effect.js";

export type Interference = "hold" | "fail";

export interface Experiments {
  /** On this page. */
  here(call: ProbedCall, how: Interference): Promise<Effect | undefined>;
  /** On one page for all that make the call. */
  once(call: ProbedCall, how: Interference): Promise<Effect | undefined>;
}

/** On a page with more calls, those that bring nothing to the screen get no experiment. */
const MAX_EXPERIMENTS = 12;
const SAME_WITHOUT = "the content is the same without it";

/** Holding a call holds its batch with it, or the server's whole page. */
function canHoldAlone({ isInseparable, isOnServer }: ProbedCall): boolean {
  return !isInseparable && !isOnServer;
}

/** A text that one call has as a plain value is no sign of another's list, unless it is asked for each item. */
function withOwnListTexts(calls: ProbedCall[]): ProbedCall[] {
  const plainTexts = calls.map(
    ({ shownIn, listShownIn, ruling, isRepeated }) =>
      new Set(ruling || isRepeated ? [] : shownIn.filter((text) => !listShownIn.includes(text))),
  );
  return calls.map((call, index) => {
    const isOwn = (text: string): boolean => !plainTexts.some((texts, other) => other !== index && texts.has(text));
    return { ...call, listShownIn: call.listShownIn.filter(isOwn) };
  });
}

const data = (reason: string): Ruling => ({ role: "data", reason });
const real = (reason: string): Ruling => ({ role: "other", reason });

class Judge {
  readonly #calls: ProbedCall[];
  readonly #pages: Comparison;
  readonly #experiments: Experiments;

  constructor(calls: ProbedCall[], pages: Comparison, experiments: Experiments) {
    [this.#calls, this.#pages, this.#experiments] = [calls, pages, experiments];
  }

  async rule(call: ProbedCall): Promise<Ruling> {
    if (call.ruling) return call.ruling;
    return this.#byWatching(call) ?? (await this.#asPartOfApp(call)) ?? (await this.#byEffect(call));
  }

  shows({ shownIn }: ProbedCall): boolean {
    return this.#pages.inContent(shownIn).length > 0;
  }

  showsList({ listShownIn }: ProbedCall): boolean {
    return this.#pages.inContent(listShownIn).length > 0;
  }

  /** Some other call is this page's own, and plainly brings its content. */
  #hasOtherData(call: ProbedCall): boolean {
    const bringsContent = (other: ProbedCall): boolean =>
      other.ruling
        ? other.ruling.role === "data"
        : !other.namedLike && !this.#pages.isEverywhere(other) && this.shows(other);
    return this.#calls.some((other) => other !== call && bringsContent(other));
  }

  #byWatching(call: ProbedCall): Ruling | undefined {
    const { namedLike, isFollowed, isStream, format, hasCollection, collections } = call;
    const [shows, showsList, hasOtherData] = [this.shows(call), this.showsList(call), this.#hasOtherData(call)];
    if (namedLike === "translations" && collections.length === 0 && !call.isPagesRecord)
      return real("it holds wordings and no records, and is named like translations");
    if (this.#pages.isEverywhere(call)) {
      const mayBeEmptyList = hasCollection && collections.length === 0 && !isStream;
      if (showsList || (!hasOtherData && (shows || mayBeEmptyList))) return undefined;
      const place = call.shownIn.length === 0 ? "none of it is on the screen" : "it is not this page's content";
      return { role: "shell", reason: `every route makes it, and ${place}` };
    }
    const isOwn = this.#pages.hasOthers && !this.#pages.isShared(call);
    const isCrowded = this.#calls.filter(({ ruling }) => !ruling).length > MAX_EXPERIMENTS;
    // A session is asked for ahead of the data, unless a batch takes them together.
    const mayLead = isFollowed || (call.isBatched && hasOtherData && !isCrowded);
    if (showsList && (isOwn || !mayLead)) return data("its list is on the screen");
    if (shows && call.isPagesRecord && (isOwn || !isFollowed))
      return data("it brings the record in the page's address");
    if (call.shownIn.length === 0 && hasOtherData && (isStream || format || isCrowded))
      return real("none of it is on the screen");
    return isOwn && hasOtherData && !mayLead && !namedLike ? data("only this route makes it") : undefined;
  }

  /** In a batch nothing waits for the session. It shows in that the page hides good data when the session fails. */
  async #guardsOthers(call: ProbedCall, { hidden, wording }: Effect): Promise<boolean> {
    const guarded = hidden.find((other) => this.showsList(other)) ?? hidden.find((other) => this.shows(other));
    const reverse = guarded && (await this.#experiments.once(guarded, "fail"));
    // One error screen for whichever call fails puts none of them above the others.
    if (!reverse || reverse.wording === wording) return false;
    const isMutual = reverse.hidden.some((other) => keyOfCall(other) === keyOfCall(call));
    return !isMutual || (this.showsList(guarded) && !this.showsList(call));
  }

  /** Whether the whole app depends on it, which is the same on every page. */
  async #asPartOfApp(call: ProbedCall): Promise<Ruling | undefined> {
    const isEverywhere = this.#pages.isEverywhere(call);
    const order: Interference[] = canHoldAlone(call) && (call.isFollowed || isEverywhere) ? ["hold", "fail"] : ["fail"];
    for (const how of order) {
      const effect = await this.#experiments.once(call, how);
      if (!effect) continue;
      if (effect.leadsToLogin) return { role: "session", reason: "without it the page asks for a login" };
      // Where the frame stays, holding it shows this route's own loading screen, and only its content could go wrong.
      const isAround =
        effect.losesFrame ||
        (!this.showsList(call) && (isEverywhere || (!this.shows(call) && this.#hasOtherData(call))));
      if (effect.waiters.length > 0 && isAround)
        return { role: "shell", reason: "the page's other requests wait for it" };
      if (how === "fail" && call.isBatched && isAround && (await this.#guardsOthers(call, effect)))
        return { role: "shell", reason: "without it the page hides the data of its other calls" };
      if (effect.losesFrame && (isEverywhere || (!this.shows(call) && this.#hasOtherData(call))))
        return { role: "shell", reason: "the app's frame is gone without it" };
    }
    return undefined;
  }

  async #byEffect(call: ProbedCall): Promise<Ruling> {
    const mayHold = canHoldAlone(call);
    const isTie = call.namedLike !== undefined && !this.showsList(call) && this.#hasOtherData(call);
    if (isTie) return { role: "shell", reason: `the page has other data, and it is named like ${call.namedLike}` };
    if (this.shows(call)) {
      // What many routes ask for may match a text by chance, or have brought it by another way.
      const effect = this.#pages.isShared(call)
        ? await this.#experiments.here(call, mayHold ? "hold" : "fail")
        : undefined;
      const isProven = effect === undefined || effect.changesContent === "text" || call.isInHtml;
      return isProven
        ? data(`its ${this.showsList(call) ? "list is" : "values are"} on the screen`)
        : real(SAME_WITHOUT);
    }
    const failed = await this.#experiments.here(call, "fail");
    // Of what every route asks for, a changed icon is too little.
    const matters = (effect: Effect | undefined): boolean =>
      effect?.changesContent === "text" || (effect?.changesContent === "look" && !this.#pages.isEverywhere(call));
    if (matters(failed)) return data("the content changes when it fails");
    const held = mayHold ? await this.#experiments.here(call, "hold") : failed;
    if (matters(held)) return data("the content waits for it");
    if (failed && held) return real(SAME_WITHOUT);
    // Unknown must not quietly take a page's states away.
    return call.namedLike ? real(`it is named like ${call.namedLike}`) : data("a read whose effect could not be seen");
  }

  /** A page that the server has rendered may ask again for what it already shows. */
  async withIdleness(call: JudgedCall): Promise<JudgedCall> {
    if (call.role !== "data" || call.ruling || !call.isInHtml) return call;
    const hows: Interference[] = ["hold", "fail"];
    const effects = await Promise.all(hows.map((how) => this.#experiments.here(call, how)));
    const isIdleWhen = hows.filter((_, index) => effects[index]?.goesUnnoticed);
    return isIdleWhen.length > 0 ? { ...call, isIdleWhen, reason: `${call.reason}, and in the HTML too` } : call;
  }
}

export async function judgeCalls(
  probed: ProbedCall[],
  pages: Comparison,
  experiments: Experiments,
): Promise<JudgedCall[]> {
  const calls = withOwnListTexts(probed);
  const judge = new Judge(calls, pages, experiments);
  const ruled = await Promise.all(
    calls.map(async (call): Promise<JudgedCall> => ({ ...call, ...(await judge.rule(call)) })),
  );
  // A call that brings nothing to the screen may be the page's data too, such as a list that is empty.
  const hasData = ruled.some((call) => call.role === "data" && (judge.shows(call) || !pages.isShared(call)));
  const isContent = (call: JudgedCall): boolean =>
    call.role === "shell" &&
    (judge.showsList(call) || (call.isPagesRecord && judge.shows(call)) || pages.isMasterList(call));
  const judged = ruled.map((call): JudgedCall =>
    !hasData && isContent(call) ? { ...call, ...data("the app needs it, and it is all of this page's content") } : call,
  );
  return Promise.all(judged.map((call) => judge.withIdleness(call)));
}
