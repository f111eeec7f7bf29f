// Tells whether a visit was signed in. A page that looks as it does to a stranger may simply be public, so the
// question then goes to a witness: a page that is known to look different when signed in.
import type { Look } from "../../protocol/login.js";
import { plainVisit, type Visit } from "../../protocol/visit.js";
import { stableText } from "../../shared/stable-text.js";
import { placeOf } from "../../shared/urls.js";
import {
  hasNothingOf,
  hasSameWords,
  isBare,
  isMostlyRefused,
  isNearerTo,
  isNearly,
  isPlainlyOut,
  isSparse,
  isTurnedAway,
  resembles,
} from "./looks.js";
import type { Seat } from "./seats.js";

/** An app whose first pages are all public may have no other. */
const MAX_ASKED_AHEAD = 3;

/** "lost": the session has ended. "unsure": it lives, and the visit deserves one more try. */
export type Standing = "in" | "lost" | "unsure" | "out";

interface Witness {
  visit: Visit;
  look: Look;
  stranger: Look;
}

interface Means {
  /** Without a seat, as a stranger. */
  glance(visit: Visit, seat?: Seat): Promise<Look | undefined>;
  /** Pages of this role. */
  urls: string[];
  isStored: boolean;
}

/** Nothing in it could make a signed-in page look otherwise. */
function isUnforced({ mocks, steps, scenario, endsAt, localStorage }: Visit): boolean {
  const isForced = mocks.some(
    ({ proof, live, isDerived, isStates }) => proof !== "none" || live || isDerived || isStates,
  );
  return !isForced && steps.length + Object.keys(localStorage).length === 0 && !scenario && !endsAt;
}

function honestly(visit: Visit): Visit {
  const plain = plainVisit(visit);
  const mocks = plain.mocks.filter(({ isDerived, isStates }) => !isDerived && !isStates);
  return { ...plain, mocks, localStorage: {}, freeze: {}, clockStops: undefined };
}

export class Witnesses {
  readonly #means: Means;
  readonly #strangers = new Map<string, Promise<Look | undefined>>();
  /** Looks that were seen while the session lived. */
  readonly #harmless = new Set<string>();
  readonly #askedAhead = new Map<string, Promise<unknown>>();
  #witness: Witness | undefined;
  #search: Promise<void> | undefined;

  constructor(means: Means) {
    this.#means = means;
  }

  get hasOne(): boolean {
    return this.#witness !== undefined;
  }

  /** A visit that forces something cannot be a witness, so its page is first seen as it is, while the login is fresh. */
  async prepare(visit: Visit, seat: Seat): Promise<void> {
    const mayAsk = !this.#askedAhead.has(visit.url) && this.#askedAhead.size < MAX_ASKED_AHEAD;
    if (mayAsk && !this.#witness && !isUnforced(visit)) this.#askedAhead.set(visit.url, this.#isPrivate(visit, seat));
    await this.#askedAhead.get(visit.url);
  }

  /** The quick part. A visit that is not in doubt may become the witness. */
  async isInDoubt(visit: Visit, look: Look): Promise<boolean> {
    const stranger = await this.#strangerAt(visit);
    if (!stranger) return false;
    const isAlike = resembles(look, stranger, visit.url);
    const witness = this.#witness;
    const isStripped =
      witness !== undefined && (hasNothingOf(look, witness.look) || (isSparse(look) && isNearly(look, stranger)));
    if (!isAlike && !isStripped && isUnforced(visit)) this.#consider({ visit: honestly(visit), look, stranger });
    return (isAlike || isStripped || look.refused.length > 0) && !this.#harmless.has(this.#keyOf(visit, look, isAlike));
  }

  /** Call it for a visit in doubt, once the visits that ran beside it have had their quick part. */
  async judge(visit: Visit, look: Look, seat: Seat, isLastTry: boolean): Promise<Standing> {
    const stranger = (await this.#strangerAt(visit)) ?? look;
    const isAlike = resembles(look, stranger, visit.url);
    const looksLockedOut = (seen: Look): boolean =>
      isPlainlyOut(seen, stranger, visit.url) ||
      (this.#means.isStored && (isMostlyRefused(seen, stranger) || this.#isBareAsFor(seen, stranger, visit.url)));
    if (!this.#witness && looksLockedOut(look)) {
      await (this.#search ??= this.#seekWitness(visit, seat));
      const own = this.#witness || isUnforced(visit) ? look : await this.#means.glance(honestly(visit), seat);
      if (!this.#witness && own && looksLockedOut(own)) return "out";
    }
    const witness = this.#witness;
    if (witness && !(await this.#isAlive(witness, seat))) return "lost";
    if (witness && isAlike && isUnforced(visit) && (await this.#isPrivate(visit, seat)))
      return isLastTry ? "out" : "unsure";
    if (witness && look.refused.length > 0 && !isLastTry) return "unsure";
    this.#harmless.add(this.#keyOf(visit, look, isAlike));
    return "in";
  }

  /** A stored login that changes nothing may have expired, and a page with so little to say may be asking for one. */
  #isBareAsFor(look: Look, stranger: Look, url: string): boolean {
    return isBare(look) && hasSameWords(look, stranger, url);
  }

  #keyOf({ url }: Visit, look: Look, isAlike: boolean): string {
    return stableText([url, look.refused, (isAlike || isSparse(look)) && [placeOf(look.url), look.wordings]]);
  }

  #strangerAt(visit: Visit): Promise<Look | undefined> {
    const key = stableText([visit.url, visit.viewportId, visit.context]);
    const look = this.#strangers.get(key) ?? this.#means.glance({ ...honestly(visit), auth: false });
    this.#strangers.set(key, look);
    return look;
  }

  /** A page that turns strangers away is the surest, since another may differ by chance. */
  #consider(next: Witness): void {
    const isSure = ({ visit, stranger }: Witness): boolean =>
      isTurnedAway(stranger, visit.url) || stranger.asksForPassword;
    if (next.look.wordings.length > 0 && (!this.#witness || (isSure(next) && !isSure(this.#witness))))
      this.#witness = next;
  }

  async #isPrivate(visit: Visit, seat: Seat): Promise<boolean> {
    const [look, stranger] = [await this.#means.glance(honestly(visit), seat), await this.#strangerAt(visit)];
    if (!look || !stranger || resembles(look, stranger, visit.url)) return false;
    this.#consider({ visit: honestly(visit), look, stranger });
    return true;
  }

  async #seekWitness(visit: Visit, seat: Seat): Promise<void> {
    for (const url of new Set([visit.url, ...this.#means.urls]))
      if (!this.#witness) await this.#isPrivate({ ...visit, url }, seat);
  }

  async #isAlive({ visit, look: before, stranger }: Witness, seat: Seat): Promise<boolean> {
    const look = await this.#means.glance(visit, seat);
    return (
      !look ||
      !(
        resembles(look, stranger, visit.url) ||
        hasNothingOf(look, before) ||
        (isNearerTo(look, stranger, before) && !isNearly(before, stranger)) ||
        look.refused.some((name) => !before.refused.includes(name))
      )
    );
  }
}
