// Pure: which links are pages worth a visit, and which of them are the same kind of page.
import { unescape } from "node:querystring";
import * as v from "valibot";
import { idSchema } from "../../config/schema/fields.js";
import type { Link } from "../../protocol/probe.js";
import { isIdSegment } from "../../shared/id-segments.js";
import { placeOf } from "../../shared/urls.js";

const DANGER =
  /(^|[^a-z])((log|sign)[ _-]?(out|off)|end[ _-]?session|delete|remove|destroy|purge|erase|trash|unsubscribe|revoke|deactivate|disable|disconnect|cancel|abmelden|löschen|d[ée]connexion|supprimer|cerrar sesi|eliminar|sair)($|[^a-z])|退出|登出|删除|ログアウト|削除|выйти|удалить/i;
const FILE =
  /\.(pdf|zip|gz|tgz|tar|7z|rar|dmg|exe|msi|apk|csv|tsv|xlsx?|docx?|pptx?|txt|md|json|xml|rss|atom|ics|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|mov|wav|js|css)$/i;
const COLLECTION =
  /^(blog|news|profile|tag|user|author|article|post|product|category|item|(?!settings|docs|pages|tools|reports|analytics|components|examples|forms|tables|charts)[a-z-]+[^s]s)$/;
const VERB = /^(new|create|add|edit|import|search|settings|all|me)$/;

export function pathOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  // An anchor within the page is no route.
  return pathname.replace(/^\/+/, "/") + search + (/^#!?\//.test(hash) ? hash : "");
}

/** Why a link must not be followed, if it must not. */
export function refusalOf({ url, text, isAction }: Link): string | undefined {
  const words = `${unescape(pathOf(url))} ${text.length <= 40 ? text : ""}`.replace(/([a-z])([A-Z])/g, "$1 $2");
  if (DANGER.test(words)) return "It may sign out or change data.";
  if (isAction) return "It is a download or an action.";
  return FILE.test(new URL(url).pathname) ? "It is a file." : undefined;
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
