// Pure: which links are pages worth a visit, and which of them are the same kind of page.
import { unescape } from "node:querystring";
import * as v from "valibot";
import { idSchema } from "../../config/schema/fields.js";
import { redactURL } from "../../report/redact.js";
import { isIdSegment } from "../../shared/id-segments.js";
import { placeOf } from "../../shared/urls.js";

const COLLECTION =
  /^(blog|news|profile|tag|user|author|article|post|product|category|item|(?!settings|docs|pages|tools|reports|analytics|components|examples|forms|tables|charts)[a-z-]+[^s]s)$/;
const VERB = /^(new|create|add|edit|import|search|settings|all|me)$/;

export function pathOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  // An anchor within the page is no route.
  return pathname.replace(/^\/+/, "/") + search + (/^#!?\//.test(hash) ? hash : "");
}

function segmentsOf(url: string): string[] {
  return placeOf(url)
    .replace(/\/index\.html?#/, "#")
    .replace("#", "/")
    .split("/")
    .filter(Boolean);
}

/** Learns from the links seen so far which segments are names of records, such as the slugs of a blog. */
export class Patterns {
  readonly #children = new Map<string, Set<string>>();

  learn(url: string): void {
    const segments = segmentsOf(url);
    for (const [index, segment] of segments.entries()) {
      const parent = segments.slice(0, index).join("/");
      if (!VERB.test(segment)) this.#children.set(parent, (this.#children.get(parent) ?? new Set()).add(segment));
    }
  }

  of(url: string): string {
    const segments = segmentsOf(url);
    const isRecord = (segment: string, index: number): boolean => {
      // A token must not become part of an id, which names files.
      if (redactURL(`/${segment}`) !== `/${segment}`) return true;
      if (isIdSegment(segment)) return index > 0 || !/^[45]\d\d$/.test(segment);
      const siblings = this.#children.get(segments.slice(0, index).join("/"))?.size ?? 0;
      return (
        !VERB.test(segment) &&
        siblings >= 2 &&
        COLLECTION.test(segments[index - 1] ?? "") &&
        (siblings >= 3 || segment.includes("-"))
      );
    };
    return `/${segments.map((segment, index) => (isRecord(segment, index) ? "*" : segment)).join("/")}`;
  }
}

/** A readable id that depends on the pattern alone, and so survives a change of sample. */
export function idFor(pattern: string, taken: Set<string>): string {
  const words = unescape(pattern)
    .replace(/\.html?$/, "")
    .replaceAll("*", "detail")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const name = (words?.join("-") ?? (pattern === "/" ? "home" : "page")).slice(0, 56).replace(/-$/, "");
  const base = v.safeParse(idSchema, name).success ? name : `${name}-page`;
  let id = base;
  for (let count = 2; taken.has(id); count++) id = `${base}-${count}`;
  taken.add(id);
  return id;
}

/** A server that knows no cookie yet puts its session's id into each link. A cell starts a session of its own. */
export function withoutSessionId(url: string): string {
  return url.replace(/;\w*sess(ion)?_?id=[^/?#;]*/gi, "");
}
