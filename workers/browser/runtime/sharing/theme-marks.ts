// The ways in which a script learns of the attributes and classes that a theme puts on <html>, or changes them.
import type { ThemeMarks } from "../../../common/theme-marks.js";
import { namesIn, onUse, prototypeOf } from "./calls.js";
import { dependOn } from "./evidence.js";
import { watchKeys } from "./styles.js";

const SEARCHES = /^(matches|webkitMatchesSelector|closest|querySelector(All)?|getElementsByClassName|evaluate)$/;

let changes: MutationObserver | undefined;

function isRoot(self: unknown): boolean {
  return self === document.documentElement || self === document;
}

function noteRead(what: string): void {
  dependOn(["theme"], `A script reads ${what} of <html>.`);
}

function watchAttributes(names: string[]): void {
  const { prototype } = Element;
  const isNamed = (self: unknown, args: unknown[]): boolean =>
    isRoot(self) && names.includes(String(args.at(-1)).toLowerCase());
  for (const name of namesIn(prototype, /^(get|has)Attribute(Node)?(NS)?$/))
    onUse(prototype, name, (_: unknown, args: unknown[]) => noteRead(String(args.at(-1))), { matters: isNamed });
  for (const name of ["attributes", "getAttributeNames", "hasAttributes", "outerHTML"])
    onUse(prototype, name, () => noteRead("all the attributes"), { matters: isRoot });
  onUse(Node.prototype, "cloneNode", () => noteRead("a copy"), { matters: isRoot });
  for (const [holder, name] of [
    [XMLSerializer.prototype, "serializeToString"],
    [Document.prototype, "importNode"],
  ] as const)
    onUse(holder, name, () => noteRead("a copy"), { matters: (_: unknown, [node]: unknown[]) => isRoot(node) });
  const noteKey = (key: string): void => {
    const name = `data-${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (names.includes(name)) noteRead(name);
  };
  onUse(HTMLElement.prototype, "dataset", (_: unknown, __: unknown, real: object) => watchKeys(real, noteKey), {
    matters: isRoot,
  });
  // Such as `lang`, `style` and `className`.
  for (const holder of [prototype, HTMLElement.prototype, Document.prototype])
    for (const property of Object.getOwnPropertyNames(holder)) {
      const name = property
        .replace(/^class(Name|List)$/, "class")
        .replace(/^aria/, "aria-")
        .toLowerCase();
      if (names.includes(name)) onUse(holder, property, () => noteRead(name), { matters: isRoot });
    }
}

function watchSearches(words: string[]): void {
  const hasWord = (_: unknown, [selector]: unknown[]): boolean =>
    typeof selector === "string" && words.some((word) => selector.toLowerCase().includes(word));
  const noteSearch = (): void => dependOn(["theme"], "A script searches the page by its theme.");
  for (const holder of ["Element", "Document", "DocumentFragment"].map(prototypeOf))
    for (const name of namesIn(holder, SEARCHES)) onUse(holder, name, noteSearch, { matters: hasWord });
}

/** What the page sets would stay in a load of its own, whatever the theme. */
function noteChanges(records: MutationRecord[]): void {
  const name = records.find(({ target }) => isRoot(target))?.attributeName;
  if (name) dependOn(["theme"], `A script sets ${name} of <html>.`);
}

/** Call it before the theme is changed, and `forgetOwnChanges` after. */
export function notePagesChanges(): void {
  noteChanges(changes?.takeRecords() ?? []);
}

export function forgetOwnChanges(): void {
  changes?.takeRecords();
}

/** `marks` are those in which the themes of this load differ. */
export function watchThemeMarks({ attributes, classes }: ThemeMarks): void {
  const names = [...attributes, ...(classes.length > 0 ? ["class"] : [])].map((name) => name.toLowerCase());
  if (names.length === 0) return;
  watchAttributes(names);
  watchSearches([...attributes, ...classes].map((word) => word.toLowerCase()));
  changes = new MutationObserver(noteChanges);
  changes.observe(document, { subtree: true, attributeFilter: names });
}
