// Pure: which parts of an address name a kind of page, and which only name a record or a filter.
import { redactSecrets, redactURL } from "../../../report/redact.js";
import { isIdSegment } from "../../../shared/id-segments.js";
import { queryOf, segmentsOf } from "./links.js";

/** A page of its own, though it stands among records. */
const VERB = /^(new|create|add|edit|import|search|settings|all|me)$/;

export const PAGE_PARAMETER = /^(page|p|view|tab|section|screen|route|r|module|action|do|mode)$/i;

/** A token must not become part of an id, which names files. */
function isOpaque(segment: string): boolean {
  return isIdSegment(segment) || redactURL(`/${segment}`) !== `/${segment}`;
}

/** A parameter's value, or `*` if that is a record, a secret or free text. */
function wordOf(name: string, value: string): string {
  const isWord = /^[a-z][\w./-]{0,40}$/i.test(value) && !isOpaque(value) && redactSecrets(`${name}=x`).endsWith("=x");
  return isWord ? value : "*";
}

/** As the address alone has them, whatever other pages have shown of them. */
export function namedParametersOf(url: string): [string, string][] {
  return queryOf(url)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => [name, wordOf(name, value)]);
}

export class Patterns {
  /** Patterns whose children are records. */
  readonly #collections = new Set<string>();
  /** As "pattern name", or as "pattern name=value" where only that value changes nothing. */
  readonly #filters = new Set<string>();
  readonly #recordParameters = new Set<string>();
  /** Paths that a menu links to. Each is a page of its own. */
  readonly #named = new Set<string>();
  /** Paths that were seen to be records, whatever links to them. */
  readonly #members = new Set<string>();

  /** The segments of an address, with `*` for each record. */
  segmentsOf(url: string): string[] {
    const all = segmentsOf(url);
    const pattern: string[] = [];
    for (let index = 0; index < all.length; index++) {
      const segment = all[index] as string;
      const isStatusPage = index === 0 && /^[45]\d\d$/.test(segment);
      const isMember =
        this.#collections.has(pattern.join("/")) &&
        !VERB.test(segment) &&
        !this.#named.has(all.slice(0, index + 1).join("/"));
      pattern.push(isMember || (isOpaque(segment) && !isStatusPage) ? "*" : segment);
      // A scope and a name are one record.
      if (isMember && /^(@|%40)/.test(segment) && !/%2f/i.test(segment)) index++;
    }
    return pattern;
  }

  placeOf(url: string): string {
    return `/${this.segmentsOf(url).join("/")}`;
  }

  /** The parameters that may pick another kind of page. */
  switchesOf(url: string): [string, string][] {
    const place = this.placeOf(url);
    return queryOf(url)
      .filter(
        ([name, value]) =>
          value !== "" && ![name, `${name}=${value}`].some((filter) => this.#filters.has(`${place} ${filter}`)),
      )
      .map(([name, value]) => [name, this.#recordParameters.has(`${place} ${name}`) ? "*" : wordOf(name, value)]);
  }

  of(url: string): string {
    const query = this.switchesOf(url).map((pair) => pair.join("="));
    return this.placeOf(url) + (query.length > 0 ? `?${query.join("&")}` : "");
  }

  noteMenuLink(url: string): void {
    const path = segmentsOf(url).join("/");
    if (!this.#members.has(path)) this.#named.add(path);
  }

  /** Gives the pattern of the parent, if the two addresses could be two records of it. */
  sharedParent(a: string, b: string): string[] | undefined {
    const [first, second] = [this.segmentsOf(a), this.segmentsOf(b)];
    const depth = first.findIndex((segment, index) => segment !== second[index]);
    if (depth < 0 || depth >= second.length) return undefined;
    const rests = [first, second].map((segments) => {
      const own = segments[depth] as string;
      return VERB.test(own) ? undefined : segments.slice(depth + (/^(@|%40)[^%]*$/.test(own) ? 2 : 1)).join("/");
    });
    return rests[0] !== undefined && rests[0] === rests[1] ? first.slice(0, depth) : undefined;
  }

  learnCollection(parent: string[], members: string[]): void {
    this.#collections.add(parent.join("/"));
    const paths = members.map((url) =>
      segmentsOf(url)
        .slice(0, parent.length + 1)
        .join("/"),
    );
    for (const path of paths) {
      this.#named.delete(path);
      this.#members.add(path);
    }
  }

  learnDefault(url: string, name: string): void {
    this.#filters.add(`${this.placeOf(url)} ${name}=${new Map(queryOf(url)).get(name)}`);
  }

  learnParameter(url: string, name: string, kind: "filter" | "record"): void {
    (kind === "filter" ? this.#filters : this.#recordParameters).add(`${this.placeOf(url)} ${name}`);
  }
}
