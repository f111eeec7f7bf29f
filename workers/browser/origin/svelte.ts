import type { Author } from "../../common/authors.js";

interface Use {
  type: string;
  file: string;
  line: number;
  parent?: Use | null;
}

interface Notes {
  /** Svelte 4 has `char`, and counts lines from 0. */
  loc: { file: string; line: number; char?: number };
  parent?: Use | null;
}

function author(file: string, line: number): Author {
  return { component: /([^/\\+]+)\.svelte$/.exec(file)?.[1], svelte: { file, line } };
}

export function* svelteAuthors(element: Element): Generator<Author> {
  const notes = Reflect.get(element, "__svelte_meta") as Notes | undefined;
  if (!notes) return;
  yield author(notes.loc.file, notes.loc.line + (notes.loc.char === undefined ? 0 : 1));
  // A snippet is rendered inside components that did not write it, so those up to its own file do not count.
  let file = notes.loc.file;
  let isInside = true;
  for (let use = notes.parent; use; use = use.parent) {
    if (use.type === "render" && use.file !== file) isInside = false;
    else if (use.type === "component" && !isInside) isInside = use.file === file;
    else if (use.type === "component") yield author((file = use.file), use.line);
  }
}
