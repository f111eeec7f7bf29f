// Pure: the line of a Vue template that made a node, if only one line can have.
import type { VueNode } from "../common/authors.js";
import { lineAt } from "./project-files.js";

const TAG = /<!--[^]*?-->|<(script|style)\b[^]*?<\/\1>|<(\/?)([a-z][\w.:-]*)((?:"[^"]*"|'[^']*'|[^"'>])*)>/gi;
const ATTRIBUTE = /([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const VOID = /^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

interface Tag {
  name: string;
  index: number;
  attributes: [name: string, value: string][];
  /** What it holds, if that is only text. */
  text: string | undefined;
  parent: Tag | undefined;
}

function listTags(source: string): Tag[] {
  const tags: Tag[] = [];
  let open: Tag | undefined;
  for (const match of source.matchAll(TAG)) {
    const [whole, , isEnd, name, rest = ""] = match;
    if (!name) continue;
    if (isEnd) {
      if (open?.name === name) open = open.parent;
      continue;
    }
    const attributes = Array.from(rest.matchAll(ATTRIBUTE), ([, key = "", a, b, c]): [string, string] => [
      key,
      a ?? b ?? c ?? "",
    ]);
    const after = match.index + whole.length;
    const next = source.indexOf("<", after);
    const text = source.startsWith(`</${name}`, next) ? source.slice(after, next) : undefined;
    const tag = { name, index: match.index, attributes, text, parent: open };
    tags.push(tag);
    if (!rest.endsWith("/") && !VOID.test(name)) open = tag;
  }
  return tags;
}

function bare(name: string): string {
  return name.replace(/^(v-bind)?:|-|\..*/g, "").toLowerCase();
}

function couldSay(written: string, shown: string): boolean {
  const squeezed = shown.replace(/\s/g, "");
  const parts = written.replace(/\s/g, "").split(/\{\{.*?\}\}|&#?\w+;/);
  const [first = "", last = ""] = [parts[0], parts.at(-1)];
  return parts.length === 1 ? first === squeezed : squeezed.startsWith(first) && squeezed.endsWith(last);
}

function couldMake({ name, attributes, text }: Tag, node: VueNode): boolean {
  // A component may be registered under a prefix.
  if (
    !node.names.some((each) =>
      node.isComponent ? /[A-Z-]/.test(name) && bare(name).endsWith(bare(each)) : name === each,
    )
  )
    return false;
  const props = new Map(Object.entries(node.props).map(([key, value]) => [bare(key), value]));
  const agrees = attributes.every(([key, value]) => {
    if (/^(v-|[@#])|^:?(key|ref|style)$/.test(key) || key.startsWith(":[")) return true;
    const given = props.get(bare(key));
    if (key.startsWith(":") || typeof given !== "string") return given !== undefined;
    if (key === "class") return value.split(/\s+/).every((each) => !each || given.split(/\s+/).includes(each));
    return given === value || /^src|href$/.test(key) || value.includes("&");
  });
  return agrees && (node.text === undefined || text === undefined || text.trim() === "" || couldSay(text, node.text));
}

function isInside(tag: Tag | undefined, [node, ...rest]: VueNode[]): boolean {
  if (!node || !tag) return !node;
  return (
    (couldMake(tag, node) && isInside(tag.parent, rest)) ||
    (/^template$|[A-Z-]/.test(tag.name) && isInside(tag.parent, [node, ...rest]))
  );
}

function explainsAll({ attributes, text }: Tag, { props, text: shown }: VueNode): boolean {
  const written = new Map(attributes);
  const hasClasses = (props.class ?? "")
    .split(/\s+/)
    .every((each) => (written.get("class") ?? "").split(/\s+/).concat("").includes(each));
  const hasText = shown === undefined || Boolean(text?.trim()) || written.has("v-text");
  return hasText && (hasClasses || written.has(":class") || written.has("v-bind"));
}

export function findInTemplate(source: string, [node, ...ancestors]: VueNode[]): number | undefined {
  if (!node) return undefined;
  let candidates = listTags(source).filter((tag) => couldMake(tag, node));
  for (const narrows of [(tag: Tag) => isInside(tag.parent, ancestors), (tag: Tag) => explainsAll(tag, node)])
    if (candidates.length > 1) candidates = candidates.filter(narrows);
  const [only, another] = candidates;
  return only && !another ? lineAt(source, only.index) : undefined;
}
