// Applies a visit's `hide` and `css`, from before the page's first paint.
import type { RuntimeSettings } from "../../../common/page-messages.js";
import { realSetTimeout } from "../native.js";
import { lineageOf } from "../reach.js";
import { paintedRoots } from "../shadows.js";
import { noteMeasure } from "../sharing/evidence.js";
import { isLocked, isLarge, unlock } from "./locks.js";
import { adoptEverywhere } from "./sheets.js";

/** The sheet hides at once. What it cannot do is looked for at most this often while the page changes. */
const TIDY_MS = 50;
/** A widget may put its own style back for ever. */
const MAX_OVERRULES = 20;

const overrules = new WeakMap<Element, number>();
/** Hidden elements that would have been a banner, and not just a bubble. */
const banners = new WeakSet<Element>();
let state: { sheet: CSSStyleSheet; selectors: string[]; invalid: string[]; findRoots: () => void } | undefined;

/** An important rule in a layer outweighs the page's important rules, whatever their selectors. */
function addRule(sheet: CSSStyleSheet, selector: string): boolean {
  try {
    // This refuses a text that would end the rule, and the sheet one that is cut short.
    document.createDocumentFragment().querySelector(selector);
    new CSSStyleSheet().insertRule(`${selector} {}`);
    sheet.insertRule(`@layer { ${selector} { display: none !important } }`);
    return true;
  } catch {
    return false;
  }
}

/** Only an inline style outweighs an inline `!important`, which chat widgets use. */
function overrule(element: Element): void {
  const count = overrules.get(element) ?? 0;
  if (getComputedStyle(element).display === "none" || count >= MAX_OVERRULES) return;
  if (isLarge(element)) banners.add(element);
  overrules.set(element, count + 1);
  (element as HTMLElement).style.setProperty("display", "none", "important");
}

function tidy(): void {
  if (!state) return;
  const { sheet, selectors, findRoots } = state;
  findRoots();
  const roots = paintedRoots();
  const all = (selector: string): Element[] => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const hidden = selectors.flatMap(all);
  if (hidden.length === 0) return;
  hidden.forEach(overrule);
  // A modal dialog keeps the page inert even unseen. Putting it back in its place ends that, with no event for the app.
  for (const dialog of all("dialog:modal"))
    if (lineageOf(dialog).some((part) => hidden.includes(part)))
      dialog.parentNode?.insertBefore(dialog, dialog.nextSibling);
  if (!isLocked(hidden)) return;
  // Nothing is painted between these lines.
  sheet.disabled = true;
  const hasBanner = hidden.some((element) => banners.has(element) || isLarge(element));
  sheet.disabled = false;
  if (!hasBanner) return;
  noteMeasure("A hidden banner has locked the page.");
  unlock(hidden);
}

export function applyStyles({ hide, css }: RuntimeSettings): void {
  if (hide.length + css.length === 0) return;
  const sheets = css.map((text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  });
  const sheet = new CSSStyleSheet();
  const selectors = hide.filter((selector) => addRule(sheet, selector));
  let isDue = false;
  const observer = new MutationObserver(() => {
    if (!isDue) realSetTimeout(() => ((isDue = false), tidy()), TIDY_MS);
    isDue = true;
  });
  const findRoots = adoptEverywhere([...sheets, sheet], (root) =>
    observer.observe(root, { subtree: true, childList: true, attributes: true }),
  );
  state = { sheet, selectors, invalid: hide.filter((selector) => !selectors.includes(selector)), findRoots };
}

/** Catches up with the page, and gives the selectors that are none. */
export function finishHiding(): string[] {
  tidy();
  return state?.invalid ?? [];
}
