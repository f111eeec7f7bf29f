// Where this report's pictures and data are: in its folder, or inside a single file.
import { all } from "./page.js";

const LAST_SCAN = ".statecraft";
const { from } = document.body.dataset;
const parts = location.protocol === "file:" ? location.pathname.split("/").map(decodeURIComponent) : [];

/** What `approve --from` takes. A single file may have been renamed since it was written. */
export const sourceName = parts.at(from ? -1 : -3) ?? from ?? LAST_SCAN;

/** A single file ends in a mark, which a download that broke off lacks. */
export const isWhole =
  !document.querySelector("#cut-short") || document.querySelector("[data-statecraft-file]") !== null;

/** The name that it has for somebody else who downloads it. */
export const publishedName = from ?? sourceName;

/** Quoted in the way that every shell reads alike. A name that has no such way is left for the reader to fill in. */
export function fromFlag(name: string): string {
  if (name === LAST_SCAN) return "";
  const path = name.startsWith("-") ? `./${name}` : name;
  if (/^[\w./-]+$/.test(path)) return ` --from ${path}`;
  return /^[\p{L}\p{M}\p{N} ./_()#+,'-]+$/u.test(path) ? ` --from "${path}"` : " --from <report>";
}

let embedded: Map<string, HTMLTemplateElement> | undefined;

/** Completes markup that has just come into the page. */
export function connectToSource(root: ParentNode): void {
  for (const code of all(".approve code", root)) code.append(fromFlag(sourceName));
  for (const image of all<HTMLImageElement>("img[data-picture]", root)) {
    embedded ??= new Map(
      all<HTMLTemplateElement>("template[data-file]").flatMap((file) =>
        (file.dataset.file ?? "").split(" ").map((path) => [path, file]),
      ),
    );
    const text = embedded.get(image.dataset.picture ?? "")?.content.textContent;
    if (text) image.src = `data:image/png;base64,${text}`;
  }
}
