// Pure: tells the values that a page makes up for each request from those that say what it asks for. A value is made up
// if no answer had it, no other visit sent it, and another visit had one of its own in the same place.
import type { HeardExchange } from "../../protocol/recording.js";
import { mapAnswer, textsOf, type Answer, type Sent } from "../model.js";
import { hiddenValue, identityOf, mapRequest, TIME, timeOf, valuesOf } from "../request-values.js";
import { isOnlyCredential, looksRandom } from "../secrets/fields.js";
import { isAsset } from "../secrets/secrets.js";

const MINUTE_MS = 60_000;
const LEAST_KEY_LENGTH = 20;
const NEAR_MS = 60 * MINUTE_MS;
/** A shorter one would be the same in two visits by chance. */
export const WORD = new RegExp(String.raw`(${TIME.source})|\w[\w.-]{2,}\w`, "g");
/** For a request that no second visit got to, since it follows a write. */
const PLAINLY_RANDOM = /^(?=.*\d)(?=.*[a-z])[\w-]{20,}$|^0\.\d{8,}$/i;

export interface Sighting {
  exchanges: HeardExchange[];
  /** What the page has before any answer. */
  address: string;
  stored: string;
}

export interface Marked {
  request: Sent;
  answer: Answer | undefined;
  /** Values that the server gave this visit alone, such as a job's id. Without that answer, nobody asks this. */
  taken: string[];
}

function spotOf({ method, url }: Sent, place: string): string {
  return `${method} ${place.startsWith("path/") ? "" : url.replace(/\?.*/, "")} ${place}`;
}

function relative(offsetMs: number): string {
  const step = Math.abs(offsetMs) < 10 * MINUTE_MS ? 20 : 60;
  const seconds = Math.round(offsetMs / 1000 / step) * step;
  return `{{now${seconds === 0 ? "" : `${seconds > 0 ? "+" : ""}${seconds}s`}}}`;
}

/** For the visits to one page. */
export class PassingValues {
  readonly #senders = new Map<string, Set<Sighting>>();
  readonly #times = new Map<string, Map<Sighting, number[]>>();
  readonly #shapes = new Map<string, Set<Sighting>>();
  readonly #isSecret: (value: string) => boolean;

  constructor(visits: Sighting[], isSecret: (value: string) => boolean) {
    this.#isSecret = isSecret;
    for (const visit of visits) for (const { request } of visit.exchanges) this.#note(visit, request);
    for (const visit of visits)
      for (const exchange of visit.exchanges) {
        const shape = this.#shapeOf(visit, exchange);
        this.#shapes.set(shape, (this.#shapes.get(shape) ?? new Set<Sighting>()).add(visit));
      }
  }

  mark(visit: Sighting, exchange: HeardExchange): Marked {
    const isConfirmed = (this.#shapes.get(this.#shapeOf(visit, exchange))?.size ?? 0) > 1;
    const [markers, taken] = [new Map<string, string>(), [] as string[]];
    const request = mapRequest(exchange.request, (value, place) => {
      if (this.#isSecret(value)) {
        // The page's address is not replaced in a replay.
        if (this.#wasGiven(value, { ...visit, address: "" }, exchange)) return value;
        if (this.#senders.get(value)?.size === 1) return this.#markerFor(value, markers);
        // A key from the app's own code or document is another one in CI.
        return isOnlyCredential(place.replace(/.*\//, "")) || place.startsWith("header/")
          ? "{{secret}}"
          : hiddenValue(value);
      }
      return value.replace(WORD, (word, time?: string) => {
        const isLone = this.#senders.get(word)?.size === 1;
        // Nothing tells a constant id in the app's code from a key.
        const mayBeKey =
          !time &&
          !isLone &&
          !isAsset(exchange.request) &&
          word.length >= LEAST_KEY_LENGTH &&
          looksRandom(word) &&
          !place.endsWith("/query");
        if (mayBeKey && !this.#wasGiven(word, visit, exchange)) return hiddenValue(word);
        if (!(time ? this.#moves(time, spotOf(exchange.request, place), visit) : isLone)) return word;
        if (this.#wasGiven(word, visit, exchange)) return (taken.push(word), word);
        if (time) return relative(timeOf(time) - exchange.sentAt);
        return isConfirmed || PLAINLY_RANDOM.test(word) ? this.#markerFor(word, markers) : word;
      });
    });
    const echoed = [...markers].filter(([word]) => /[a-z]/i.test(word) && word.length >= 6);
    const withMarkers = (text: string, isBinary: boolean): string =>
      isBinary ? text : echoed.reduce((rest, [word, marker]) => rest.replaceAll(word, marker), text);
    const { answer } = exchange;
    return { request, answer: answer && echoed.length > 0 ? mapAnswer(answer, withMarkers) : answer, taken };
  }

  #markerFor(word: string, markers: Map<string, string>): string {
    if (!markers.has(word)) markers.set(word, `{{any:${markers.size + 1}}}`);
    return markers.get(word) ?? "";
  }

  #note(visit: Sighting, request: Sent): void {
    for (const [place, value] of valuesOf(request)) {
      const found = [...value.matchAll(WORD)];
      for (const word of [value, ...found.map(([each]) => each)])
        this.#senders.set(word, (this.#senders.get(word) ?? new Set<Sighting>()).add(visit));
      const times = found.flatMap(([, time]) => (time ? timeOf(time) : []));
      if (times.length === 0) continue;
      const byVisit = this.#times.get(spotOf(request, place)) ?? new Map<Sighting, number[]>();
      this.#times.set(spotOf(request, place), byVisit.set(visit, [...(byVisit.get(visit) ?? []), ...times]));
    }
  }

  /** A whole minute is a date that somebody chose, or that the app has rounded. */
  #moves(time: string, spot: string, visit: Sighting): boolean {
    const own = timeOf(time);
    const isNear = ([other, times]: [Sighting, number[]]): boolean =>
      other !== visit && !times.includes(own) && times.some((each) => Math.abs(each - own) < NEAR_MS);
    return own % MINUTE_MS !== 0 && [...(this.#times.get(spot) ?? [])].some(isNear);
  }

  #wasGiven(word: string, { exchanges, address, stored }: Sighting, { sentAt }: HeardExchange): boolean {
    const isIn = (text: string): boolean => text.includes(word);
    // An answer that only repeats what the page made up has given nothing.
    const hasGiven = ({ request, answer, answeredAt }: HeardExchange): boolean =>
      answeredAt <= sentAt &&
      answer !== undefined &&
      textsOf(answer).some(isIn) &&
      ![...valuesOf(request).values()].some(isIn);
    return isIn(address) || isIn(stored) || exchanges.some(hasGiven);
  }

  #shapeOf(visit: Sighting, exchange: HeardExchange): string {
    const isOwn = (word: string): boolean => this.#senders.get(word)?.size === 1;
    const masked = mapRequest(exchange.request, (value) =>
      this.#isSecret(value)
        ? ""
        : value.replace(WORD, (word, time?: string) =>
            time ? "" : !isOwn(word) ? word : this.#wasGiven(word, visit, exchange) ? "+" : "*",
          ),
    );
    return identityOf(masked);
  }
}
