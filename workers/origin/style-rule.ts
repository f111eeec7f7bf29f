// Which CSS rule is behind a finding, and where it is written.
import type { ElementOrigin, Source } from "../../src/report/schema.js";
import type { Blame } from "../common/authors.js";
import type { StyleRule } from "../driver/code.js";
import { lineAt, sameText, type ProjectFile, type ProjectFiles } from "./project-files.js";
import type { SourceMaps } from "./source-maps.js";

const MAX_IMPORTED = 60;
const INHERITED = /^(color|text-wrap-mode)$/;
/** The other names that may set a property. */
const SET_BY: Record<string, RegExp> = {
  "text-wrap-mode": /^(white-space|text-wrap)$/,
  "background-color": /^background$/,
  "flex-shrink": /^flex$/,
  "grid-template-columns": /^grid(-template)?$/,
  width: /^inline-size$/,
  height: /^block-size$/,
  "padding-left": /^padding$/,
  "padding-right": /^padding$/,
  "margin-left": /^margin(-inline(-start)?)?$/,
  "margin-right": /^margin(-inline(-end)?)?$/,
};

export interface Winner {
  rule: StyleRule;
  /** As it is written. */
  property: string;
  depth: number;
}

/** `cascade` has the rules of an element and then of each ancestor. */
export function findWinner(cascade: StyleRule[][], { depth, property }: Blame): Winner | undefined {
  const setting = (cascade[depth] ?? []).flatMap((rule) => {
    const declaration = rule.declarations.find(({ name }) => name === property || SET_BY[property]?.test(name));
    return declaration ? { rule, ...declaration } : [];
  });
  const winner = setting.findLast(({ important }) => important) ?? setting.at(-1);
  if (winner && !/^(inherit|currentcolor|unset)\b/i.test(winner.value))
    return { rule: winner.rule, property: winner.name, depth };
  return INHERITED.test(property) && depth < cascade.length
    ? findWinner(cascade, { depth: depth + 1, property })
    : undefined;
}

/** Without what Vue, Svelte and CSS modules add to it. */
function asWritten(selector: string): string {
  return selector
    .replace(/\[data-v-\w+\]|:where\(\.s(velte)?-[\w-]+\)|\.svelte-[a-z\d]+\b|\.s-[\w-]{12}\b/g, "")
    .replace(/\._([a-z][\w-]*?)_[a-z\d]{5}_\d+\b/gi, ".$1");
}

function withImports(start: ProjectFile, files: ProjectFiles): ProjectFile[] {
  const all = new Map([[start.file, start]]);
  for (const from of all.values())
    for (const [, name = ""] of from.text?.matchAll(/@(?:import|use|forward)\s+(?:url\()?["']([^"':]+)["']/g) ?? []) {
      const names = [name, `${name}.scss`, `${name.replace(/[^/]*$/, "_$&")}.scss`, `${name}.css`, `${name}.less`];
      const found = all.size < MAX_IMPORTED && names.map((each) => files.findBeside(from, each)).find(Boolean);
      if (found && !all.has(found.file)) all.set(found.file, found);
    }
  return [...all.values()];
}

/** For a sheet that was compiled and has no map: the one block with this selector that sets the property. */
export function findBlock(candidates: ProjectFile[], selector: string, property: string): Source | undefined {
  const pattern = asWritten(selector)
    .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replace(/\s+/g, "\\s*")
    .replace(/"/g, `["']?`);
  const block = new RegExp(
    `(?<=(?:^|[{},;>]|\\*/)\\s{0,200})${pattern}\\s*(?:,[^{};]*)?\\{(?:[^{}]*[;\\s])?${property}\\s*:`,
    "gm",
  );
  const [only, another] = candidates.flatMap(({ file, text = "" }) =>
    Array.from(text.matchAll(block), ({ index }) => ({ file, line: lineAt(text, index) })),
  );
  return another ? (only?.file === another.file ? { file: another.file } : undefined) : only;
}

async function locate({ rule, property }: Winner, maps: SourceMaps): Promise<Source | undefined> {
  const { sheet, line, column, selector = "" } = rule;
  if (!sheet) return undefined;
  const viteId = await sheet.readViteId?.();
  if (!viteId) {
    const traced = await maps.ofPlace(sheet, line, column);
    if (traced) return traced === "library" ? undefined : traced;
    // In development, webpack heads each file of a sheet with its name.
    const above = (await sheet.readText()).split("\n", line).findLast((text) => text.startsWith("  !*** css "));
    const found = above && maps.files.find(/([^! ]+) \*\*\*!/.exec(above)?.[1] ?? "");
    return found ? findBlock(withImports(found, maps.files), selector, property) : undefined;
  }
  const found = maps.files.find(viteId);
  if (found?.text === undefined) return undefined;
  if (sameText(found.text, await sheet.readText())) return { file: found.file, line: line + 1 };
  return findBlock(withImports(found, maps.files), selector, property);
}

/** A style attribute is no rule: the element's own source has it. */
export async function describeRule(winner: Winner | undefined, maps: SourceMaps): Promise<ElementOrigin["rule"]> {
  if (!winner?.rule.selector) return undefined;
  const [selector, place] = [asWritten(winner.rule.selector), await locate(winner, maps)];
  // A name that CSS-in-JS made up is in nobody's code.
  return !place && /^\.(css|sc|jss)-?\w+$/.test(selector) ? undefined : { selector, ...place };
}
