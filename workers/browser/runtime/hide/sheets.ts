// Style sheets of our own, in the document and in each shadow root. No CSP forbids a constructed sheet.
import { paintedRoots, watchShadowRoots } from "../shadows.js";

type Root = Document | ShadowRoot;

/** Calls `onRoot` once for each root. Gives a function that looks for those that came with the HTML, unannounced. */
export function adoptEverywhere(own: CSSStyleSheet[], onRoot: (root: Root) => void): () => void {
  const known = new WeakSet<Root>();
  // A component assigns its whole list of sheets.
  for (const { prototype } of [Document, ShadowRoot]) {
    const native = Object.getOwnPropertyDescriptor(prototype, "adoptedStyleSheets");
    Object.defineProperty(prototype, "adoptedStyleSheets", {
      ...native,
      set(this: Root, sheets: Iterable<CSSStyleSheet>): void {
        const theirs = [...sheets].filter((sheet) => !own.includes(sheet));
        // A sheet belongs to the document that made it.
        native?.set?.call(this, (this.ownerDocument ?? this) === document ? [...theirs, ...own] : theirs);
      },
    });
  }
  function adopt(root: Root): void {
    if (own.some((sheet) => !root.adoptedStyleSheets.includes(sheet)))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets];
    if (!known.has(root)) onRoot(root);
    known.add(root);
  }
  adopt(document);
  watchShadowRoots(adopt);
  return () => paintedRoots().forEach(adopt);
}
