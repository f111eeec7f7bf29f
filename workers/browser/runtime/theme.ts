import type { Theme } from "../../../src/config/schema/themes.js";
import type { RuntimeSettings } from "../../common/page-messages.js";
import { attributesOf, classesOf } from "../../common/theme-marks.js";

const SEEDED_KEY = "statecraft:seeded";

/** Takes the theme off again, and leaves <html> as its markup had it. */
let takeOff: (() => void) | undefined;

function putOn(root: HTMLElement, theme: Theme): void {
  const attributes = Object.entries(attributesOf(theme));
  const before = attributes.map(([name]) => [name, root.getAttribute(name)] as const);
  for (const [name, value] of attributes) root.setAttribute(name, value);
  const added = classesOf(theme).filter((name) => !root.classList.contains(name));
  if (added.length > 0) root.classList.add(...added);
  takeOff = (): void => {
    if (added.length > 0) root.classList.remove(...added);
    for (const [name, value] of before)
      if (value === null) root.removeAttribute(name);
      else root.setAttribute(name, value);
  };
}

/** A frame of another origin has none, and gets none. */
export function replaceTheme(theme: Theme): void {
  if (!takeOff) return;
  takeOff();
  putOn(document.documentElement, theme);
}

/** <html> may not exist yet, and then gets the theme the moment that it does. */
export function applyTheme(theme: Theme, onApplied: () => void): void {
  function apply(): boolean {
    const root: HTMLElement | null = document.documentElement;
    if (root) putOn(root, theme);
    onApplied();
    return root !== null;
  }
  if (apply()) return;
  const observer = new MutationObserver(() => {
    if (apply()) observer.disconnect();
  });
  observer.observe(document, { childList: true });
}

/** Only in a cell's first document: a token that the app drops must stay dropped after a reload. */
export function seedStorage(settings: RuntimeSettings): void {
  const local = Object.entries(settings.localStorage);
  const session = Object.entries(settings.sessionStorage);
  if (local.length + session.length === 0 || window.name === SEEDED_KEY) return;
  // The window's name outlives a reload, and sessionStorage.clear() too.
  window.name = SEEDED_KEY;
  for (const [key, value] of local) localStorage.setItem(key, value);
  for (const [key, value] of session) sessionStorage.setItem(key, value);
}
