// A thread's copy of the recording, and which of its entries answers a request.
import { distance } from "fastest-levenshtein";
import type { RecordingOrder } from "../../../src/protocol/recording.js";
import { jsonValuesOf } from "../../../src/recording/json-values.js";
import { compareRequests, type Fit, type Surroundings } from "../../../src/recording/match.js";
import { digestOfPage, textsOf, type Entry, type RecordedPage, type Sent } from "../../../src/recording/model.js";
import { channelOf, valuesOf } from "../../../src/recording/request-values.js";
import { readRecording } from "../../../src/recording/storage/read.js";
import { groupBy } from "../../../src/shared/group-by.js";
import { withoutQuery } from "../../../src/shared/urls.js";
import { callsIn } from "./batches.js";

type Order = NonNullable<RecordingOrder["replay"]>;

export interface Found {
  entry: Entry;
  fit: Fit;
}

const ANY_PATH = "";
const COMPARED_LENGTH = 400;

function drawerOf(request: Sent): string {
  const address = withoutQuery(request.url);
  return `${channelOf(request)} ${/\{\{|\d{10}|\d\dT\d\d/.test(address) ? ANY_PATH : address}`;
}

class Page {
  readonly recorded: RecordedPage;
  #drawers: Record<"whole" | "calls", Map<string, Entry[]>> | undefined;
  #digest: string | undefined;
  #values: Set<string> | undefined;

  constructor(recorded: RecordedPage) {
    this.recorded = recorded;
  }

  get digest(): string {
    return (this.#digest ??= digestOfPage(this.recorded));
  }

  candidates(asked: Sent, kind: "whole" | "calls"): Entry[] {
    const sort = (entries: Entry[]): Map<string, Entry[]> => groupBy(entries, ({ request }) => drawerOf(request));
    const { entries } = this.recorded;
    this.#drawers ??= { whole: sort(entries), calls: sort(entries.flatMap(callsIn)) };
    return [...new Set([drawerOf(asked), `${channelOf(asked)} ${ANY_PATH}`])].flatMap(
      (key) => this.#drawers?.[kind].get(key) ?? [],
    );
  }

  /** A short value is in any text by chance, so it counts only as a whole field. */
  holds(value: string): boolean {
    const texts = this.recorded.entries.flatMap(({ request, answer }) =>
      request.type === "image" ? [] : textsOf(answer),
    );
    if (value.length >= 8) return texts.some((text) => text.includes(value));
    this.#values ??= new Set(
      texts.flatMap((text) => jsonValuesOf(text).flatMap(([, own]) => (own.length < 8 ? own : []))),
    );
    return value !== "" && this.#values.has(value);
  }
}

/** The base of a comparison may have a recording of its own. */
const shelves = new Map<string, { digest: string; pages: Page[] }>();

function pagesFor({ folder, digest: wanted }: Order): Page[] {
  if (shelves.get(folder)?.digest !== wanted) {
    if (shelves.size > 1) shelves.clear();
    shelves.set(folder, { digest: wanted, pages: readRecording(folder).map((page) => new Page(page)) });
  }
  return shelves.get(folder)?.pages ?? [];
}

/** For one visit, which gets the answers to a repeated request in their order. */
export class Shelf {
  /** The digests of the pages that it has looked in, by their keys. */
  readonly used = new Map<string, string>();
  readonly #order: Order;
  readonly #pageURL: string;
  readonly #now: number;
  /** Its own first. */
  readonly #pages: Page[];
  readonly #asked = new Map<Entry, number>();

  constructor(order: Order, pageURL: string, now: number) {
    [this.#order, this.#pageURL, this.#now] = [order, pageURL, now];
    const isOwn = ({ recorded }: Page): number => Number(recorded.key === order.page);
    this.#pages = pagesFor(order)
      .filter(({ recorded }) => recorded.role === order.role)
      .toSorted((a, b) => isOwn(b) - isOwn(a));
    this.used.set(order.page, this.#pages.find(isOwn)?.digest ?? "");
  }

  find(asked: Sent, kind: "whole" | "calls" = "whole"): Found | undefined {
    for (const page of this.#pages) {
      const around = this.#surroundingsOf(page);
      const fitting = page
        .candidates(asked, kind)
        .map((entry) => ({ entry, fit: compareRequests(entry.request, asked, around) }))
        .filter(({ entry, fit }) => fit.differing.length === 0 && this.#nearnessOf(entry, page) >= 0);
      if (fitting.length === 0) continue;
      const rank = ({ entry, fit }: Found): number => this.#nearnessOf(entry, page) * 1e6 + fit.distance;
      const best = fitting.reduce((a, b) => (rank(b) < rank(a) ? b : a));
      const series = fitting.filter((each) => rank(each) === rank(best) && each.entry.variant === best.entry.variant);
      const count = this.#asked.get(best.entry) ?? 0;
      this.#asked.set(best.entry, count + 1);
      this.used.set(page.recorded.key, page.digest);
      return series[Math.min(count, series.length - 1)];
    }
    return undefined;
  }

  nearest(asked: Sent): Found | undefined {
    const nameOf = ({ method, url }: Sent): string => `${method} ${withoutQuery(url)}`.slice(0, COMPARED_LENGTH);
    const all = this.#pages.flatMap((page) =>
      page.recorded.entries.map((entry) => ({ entry, page, far: distance(nameOf(entry.request), nameOf(asked)) })),
    );
    const least = all.reduce((min, { far }) => Math.min(min, far), Infinity);
    const operationOf = (request: Sent): string | undefined => valuesOf(request).get("body/operationName");
    const cost = ({ entry, fit }: Found): number =>
      fit.differing.length + 100 * Number(operationOf(entry.request) !== operationOf(asked));
    return all
      .filter(({ far }) => far === least)
      .map(({ entry, page }) => ({ entry, fit: compareRequests(entry.request, asked, this.#surroundingsOf(page)) }))
      .toSorted((a, b) => cost(a) - cost(b))[0];
  }

  /** What another state got may be another user's, or follow from its save. It serves only where this one was never recorded. */
  #nearnessOf({ variant }: Entry, { recorded }: Page): number {
    const own = this.#order.variant;
    if (variant === own || variant === "") return Number(variant !== own);
    const isOwnPage = recorded.key === this.#order.page;
    return isOwnPage && !recorded.entries.some((entry) => entry.variant === own) ? 2 : -1;
  }

  #surroundingsOf(page: Page): Surroundings {
    // Each candidate asks about the same values.
    const known = new Map<string, boolean>();
    const isData = (value: string): boolean => {
      if (!known.has(value))
        known.set(value, (value.length >= 8 && this.#pageURL.includes(value)) || page.holds(value));
      return known.get(value) ?? false;
    };
    return { now: this.#now, isData };
  }
}
