// Turns an element into a selector that a person could have written: by its role and name, wherever that finds it.
import type { Page } from "playwright";
import { redactText } from "../../src/report/redact.js";
import type { Target } from "../browser/explore/explore.js";
import { escapeRegExp } from "../../src/shared/escape-regexp.js";
import { askAbout } from "../session/page-runtime.js";
import { parseAriaLine, roleSelector } from "../steps/nearest.js";

const MAX_NAME = 60;
const TIMEOUT_MS = 2000;

function isFit(name: string): boolean {
  return name !== "" && name.length <= MAX_NAME && redactText(name) === name && !/>>|\p{Co}/u.test(name);
}

/** A count in a name changes from scan to scan. */
function byRole(role: string, name: string): string {
  if (!/\d/.test(name) || /["'`]/.test(name)) return roleSelector(role, name);
  return `role=${role}[name=/^${escapeRegExp(name).replaceAll("/", "\\/").replace(/\d+/g, "\\d+")}$/]`;
}

export async function selectorFor(page: Page, { css, mayUseName, byIcon }: Target): Promise<string> {
  const located = page.locator(css).first();
  const [snapshot, element] = await Promise.all([
    located.ariaSnapshot({ timeout: TIMEOUT_MS }),
    located.elementHandle({ timeout: TIMEOUT_MS }),
  ]);
  const { role = "", name = "" } = parseAriaLine(snapshot.split("\n")[0] ?? "") ?? {};
  const own = await element.evaluate((target) => ({
    text: target.textContent.replace(/\s+/g, " ").trim(),
    attributes: ["data-testid", "name", "aria-label", "title"].map(
      (key) => [key, target.getAttribute(key) ?? ""] as const,
    ),
  }));
  const byAttribute = own.attributes
    .filter(([, value]) => isFit(value))
    .map(([key, value]) => `[${key}=${JSON.stringify(value)}]`);
  const named = [
    ...(isFit(name) ? [byRole(role, name)] : []),
    ...byAttribute,
    ...(isFit(own.text) && !/\d/.test(own.text) ? [`text=${JSON.stringify(own.text)}`] : []),
  ];
  // A record's name goes, and what the names of all the list's controls start with stays.
  const start = /^\p{L}+ (?:(?:for|of|on|to|actions|menu|options) )*/u.exec(name)?.[0];
  const byStart = start && /button|combobox/.test(role) ? [`role=${role}[name=/^${start}/]`] : [];
  let byPlace: string | undefined;
  for (const selector of [...(mayUseName ? named : byStart), ...(byIcon ? [byIcon] : [])]) {
    const visible = page.locator(selector).filter({ visible: true });
    const place = await visible
      .evaluateAll((matches, target) => matches.findIndex((match) => target.contains(match)), element)
      .catch(() => -1);
    const isShared = !byStart.includes(selector) || (await visible.count()) > 1;
    if (place < 0 || !isShared) continue;
    if (place === (await askAbout(visible, "pickReachable"))) return selector;
    byPlace ??= `${selector}${selector.startsWith("role=") ? "" : " >> visible=true"} >> nth=${place}`;
  }
  if (byPlace) return byPlace;
  // Its first match is the element, which may not be the one that a step would choose.
  return (await page.locator(css).count()) > 1 ? `${css} >> nth=0` : css;
}
