import { closest, distance } from "fastest-levenshtein";
import * as v from "valibot";
import { isRecord } from "./is-record.js";

const MAX_PROBLEMS_SHOWN = 50;

export function suggestion(word: string, known: string[]): string {
  if (known.length === 0) return "";
  const nearest = closest(word, known);
  const isNear = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 3);
  return isNear ? ` Did you mean "${nearest}"?` : "";
}

/** Of a text that was meant as a URL, and may be too broken to parse as one. */
export function withoutUserInfo(text: string): string {
  const start = /^\w*:?\/\//.exec(text)?.[0] ?? "";
  const end = text.lastIndexOf("@");
  return end > 0 && text.slice(start.length, end).includes(":") ? `${start}…${text.slice(end)}` : text;
}

export function expected(what: string): (issue: v.BaseIssue<unknown>) => string {
  return ({ input, received }) => {
    const found = typeof input === "string" ? JSON.stringify(withoutUserInfo(input).slice(0, 100)) : received;
    return `expected ${what}, found ${input === undefined ? "nothing" : Array.isArray(input) ? `a list of ${input.length}` : found}.`;
  };
}

/** Like `strictObject`, but reports every unknown key, each with the nearest known one or with its proper `home`. */
export function closedObject<const T extends v.ObjectEntries>(
  entries: T,
  home: Record<string, string> = {},
): v.ObjectSchema<T, undefined> {
  const known = Object.keys(entries);
  const schema = v.pipe(
    v.looseObject(entries),
    v.rawCheck(({ dataset, addIssue }) => {
      if (!isRecord(dataset.value)) return;
      for (const key of Object.keys(dataset.value).filter((name) => !known.includes(name))) {
        const help = Object.hasOwn(home, key)
          ? ` It belongs on ${home[key]}.`
          : suggestion(key, known) || ` Expected one of: ${known.join(", ")}.`;
        addIssue({ message: `unknown key.${help}`, path: pathTo(key) });
      }
    }),
  );
  return v.message(schema, defaultMessage) as unknown as v.ObjectSchema<T, undefined>;
}

function defaultMessage(issue: v.BaseIssue<unknown>): string {
  const isMissingKey = issue.type === "loose_object" && issue.expected !== "Object";
  return expected(isMissingKey ? "a value for this required key" : (issue.expected ?? issue.type))(issue);
}

export function pathTo(...keys: (string | number)[]): [v.IssuePathItem] {
  const items = keys.map((key) => ({ type: "unknown", origin: "value", input: undefined, key, value: undefined }));
  return items as [v.IssuePathItem];
}

/** One indented line a problem: where it is, then what is wrong. */
export function listProblems(issues: v.BaseIssue<unknown>[], root: string): string {
  const lines = issues.slice(0, MAX_PROBLEMS_SHOWN).map((issue) => {
    const parts = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
    return `  ${parts.join("").replace(/^\./, "") || root}: ${issue.message}`;
  });
  if (issues.length > lines.length) lines.push(`  and ${issues.length - lines.length} more`);
  return lines.join("\n");
}
