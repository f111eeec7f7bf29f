// Notes which theme-like settings the page reads, to suggest one when the dark theme has no effect.
import { storyGlobals } from "./story.js";
import { peekAtCookies } from "./uses.js";

const THEME_NAME = /theme|dark|colou?r[-_.]?(mode|scheme)|appearance/i;

const readKeys = new Set<string>();

function note(key: unknown): void {
  if (typeof key === "string" && key.length < 100 && readKeys.size < 20 && THEME_NAME.test(key)) readKeys.add(key);
}

export function watchThemeReads(): void {
  // oxlint-disable-next-line typescript/unbound-method
  Storage.prototype.getItem = new Proxy(Storage.prototype.getItem, {
    apply(getItem, storage, args: [string]): string | null {
      note(args[0]);
      return getItem.apply(storage, args);
    },
  });
}

function findName(texts: string[], pattern: RegExp): string | undefined {
  return texts
    .flatMap((text) => [...text.matchAll(pattern)].map(([, name = ""]) => name))
    .find((name) => THEME_NAME.test(name));
}

export function themeHint(): string | undefined {
  const global = storyGlobals().find((name) => THEME_NAME.test(name));
  if (global) return `globals: { ${JSON.stringify(global)}: ${/dark/i.test(global) ? "true" : '"dark"'} }`;
  // `localStorage.theme` and single cookies cannot be watched, but a theme is mostly read by an inline script.
  const scripts = [...document.scripts].map((script) => script.text.slice(0, 20_000));
  const cookieTexts = [peekAtCookies(), ...scripts.filter((text) => text.includes(".cookie"))];
  const key = [...readKeys][0] ?? findName(scripts, /localStorage\.(\w{1,40})/g);
  const name = key ?? findName(cookieTexts, /(?:^|["'`/; )*])([\w-]{1,40})=/g);
  if (name === undefined) return undefined;
  const value = /dark/i.test(name) ? "true" : "dark";
  return `${key ? "localStorage" : "cookies"}: { ${JSON.stringify(name)}: "${value}" }`;
}
