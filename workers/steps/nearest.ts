// What a step that found nothing may have meant.
import { distance } from "fastest-levenshtein";
import type { Session } from "../session/session.js";

const MAX_LISTED = 6;
const CONTROL_ROLE =
  /^(button|link|textbox|searchbox|combobox|checkbox|radio|switch|tab|option|spinbutton|slider|menuitem\w*)$/;

/** Reads one line of Playwright's ARIA snapshot, which is YAML. */
export function parseAriaLine(line: string): { role: string; name: string } | undefined {
  const entry = line.replace(/^\s*- /, "");
  const key = /^'((?:[^']|'')*)'/.exec(entry)?.[1]?.replaceAll("''", "'") ?? entry;
  const [, role, name = '""'] = /^(\w+)(?: ("(?:[^"\\]|\\.)*"))?/.exec(key) ?? [];
  return role ? { role, name: JSON.parse(name) as string } : undefined;
}

export function roleSelector(role: string, name: string): string {
  return `role=${role}[name=${JSON.stringify(name)}]`;
}

/** The part of a selector that names its element. */
function gistOf(selector: string): string {
  const quoted = /["'](.+?)["']/.exec(selector)?.[1];
  return (quoted ?? selector.replace(/^\w+=|^.*[#.]/, "")).toLowerCase();
}

export async function listNearestControls({ page, runtime }: Session, selector: string): Promise<string> {
  const [snapshot, byAttribute] = await Promise.all([
    page.locator("body").ariaSnapshot(),
    runtime.call("listControlSelectors"),
  ]);
  const byRole = snapshot
    .split("\n")
    .flatMap((line) => parseAriaLine(line) ?? [])
    .filter(({ role, name }) => CONTROL_ROLE.test(role) && name && name.length < 80)
    .map(({ role, name }) => roleSelector(role, name));
  const wanted = gistOf(selector);
  const gap = (candidate: string): number => {
    const gist = gistOf(candidate);
    const isPart = gist.includes(wanted) || wanted.includes(gist);
    return distance(wanted, gist) / Math.max(wanted.length, gist.length) / (isPart ? 2 : 1);
  };
  const nearest = [...new Set([...byRole, ...byAttribute])]
    .map((candidate) => ({ candidate, gap: gap(candidate) }))
    .toSorted((a, b) => a.gap - b.gap)
    .slice(0, MAX_LISTED);
  if (nearest.length === 0) return "The page has no controls.";
  return `The nearest controls are:${nearest.map(({ candidate }) => `\n  ${candidate}`).join("")}`;
}
