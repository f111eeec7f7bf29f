// All that a script or a hook can have changed of the page, as one text.
import { LOOPED_ATTRIBUTE } from "../../../../src/shared/busy-text.js";
import { MASKED_ATTRIBUTE } from "../../../common/masked.js";
import type { ThemeMarks } from "../../../common/theme-marks.js";
import { paintedRoots } from "../shadows.js";
import { clock } from "../time/clock.js";

export const OWN_ATTRIBUTES = [LOOPED_ATTRIBUTE, MASKED_ATTRIBUTE];
const OWN_MARKUP = new RegExp(` (${OWN_ATTRIBUTES.join("|")})="[^"]*"`, "g");
/** The browser may put its pointer on the top left corner at any time. */
const STATES = [":hover:not(html, body)", ":focus", ":checked", ":popover-open", ":modal", ":fullscreen"];

function countRules(sheet: CSSStyleSheet): number {
  try {
    return sheet.cssRules.length;
  } catch {
    // Those of another origin can be neither read nor changed.
    return 0;
  }
}

function describe(root: Document | ShadowRoot): unknown[] {
  const elements = [...root.querySelectorAll("*")];
  const fields = root.querySelectorAll<HTMLInputElement>("input, textarea, select");
  return [
    (root instanceof ShadowRoot ? root : root.documentElement)?.innerHTML.replace(OWN_MARKUP, ""),
    STATES.map((state) => Array.from(root.querySelectorAll(state), (element) => elements.indexOf(element))),
    Array.from(fields, ({ value }) => value),
    Array.from(root.styleSheets, countRules),
    // What a canvas shows cannot be read, so no time may have passed for it.
    root.querySelector("canvas") && clock.time,
  ];
}

export function takeSnapshot({ attributes, classes }: ThemeMarks): string {
  const own = [...(document.documentElement?.attributes ?? [])]
    .filter(({ name }) => !attributes.includes(name) && name !== "class")
    .map(({ name, value }) => `${name}=${value}`);
  const names = [...(document.documentElement?.classList ?? [])].filter((name) => !classes.includes(name));
  return JSON.stringify([location.href, own.toSorted(), names.toSorted(), paintedRoots().map(describe)]);
}
