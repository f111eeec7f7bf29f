import type { Theme } from "../../../src/config/schema/themes.js";
import type { RuntimeSettings } from "../../common/page-messages.js";

const SEEDED_KEY = "statecraft:seeded";

/** <html> may not exist yet, and then gets the theme the moment that it does. */
export function applyTheme(theme: Theme): void {
  function apply(): boolean {
    const root: HTMLElement | null = document.documentElement;
    for (const [name, value] of Object.entries({ "data-theme": theme.id, ...theme.attributes }))
      root?.setAttribute(name, value);
    if (theme.class) root?.classList.add(...theme.class.trim().split(/\s+/));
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
