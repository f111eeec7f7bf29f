// Which line of the app made an element. A library's element counts as made where the app uses the library.
import type { ElementOrigin, Source } from "../../src/report/schema.js";
import type { Author } from "../common/authors.js";
import { isLibrary } from "./project-files.js";
import { parseStack, type SourceMaps, type Traced } from "./source-maps.js";
import { findInTemplate } from "./vue-template.js";

export interface Interest {
  /** The fault is in what the element says, which a wrapper may only pass on. */
  isInContent: boolean;
  /** The fault is in this class, which a wrapper may only pass on. */
  className: string | undefined;
}

/** Vite's React plug-in adds lines before the numbers are written, and the source map knows better. */
async function traceJsx({ file, line, column }: NonNullable<Author["jsx"]>, maps: SourceMaps): Promise<Traced> {
  const found = maps.files.find(file);
  const script = await maps.findScript(
    ({ url, sourceMapURL }) =>
      Boolean(sourceMapURL) &&
      url.startsWith("http") &&
      file.endsWith(decodeURI(new URL(url).pathname).replace(/^\/@fs/, "")),
  );
  const text = (await script?.readText()) ?? "";
  const at = text.search(new RegExp(`lineNumber: ${line},\\s*columnNumber: ${column}\\b`));
  const before = text.slice(0, at).split("\n");
  const mapped =
    script && at >= 0 ? await maps.ofPlace(script, before.length - 1, before.at(-1)?.length ?? 0) : undefined;
  // SWC maps nothing to its numbers, which are right as they are.
  if (mapped || !found) return mapped;
  return found.text?.split("\n")[line - 1]?.[column - 1] === "<" ? { file: found.file, line } : { file: found.file };
}

async function trace({ stack, jsx, svelte, vue }: Author, maps: SourceMaps): Promise<Traced> {
  // The first frame is React's own.
  const [, frame] = parseStack(stack ?? "");
  if (stack) return frame && maps.ofFrame(frame);
  const name = (jsx ?? svelte ?? vue)?.file;
  if (!name || isLibrary(name) || /(^|\/)\.(svelte-kit|nuxt)\//.test(name)) return "library";
  if (jsx) return traceJsx(jsx, maps);
  const found = maps.files.find(name);
  const line = svelte?.line ?? (vue && findInTemplate(found?.text ?? "", vue.nodes));
  return found && { file: found.file, ...(line && { line }) };
}

/** Svelte does not say that an element only wraps what it is given, and its file does. */
function onlyRenders({ svelte }: Author, maps: SourceMaps): boolean {
  const rest =
    svelte &&
    maps.files
      .find(svelte.file)
      ?.text?.split("\n")
      .slice(svelte.line - 1, svelte.line + 20)
      .join("\n");
  return /^\s*<[a-z][^<]*>\s*(\{@render [^}]*\}|<slot[^>]*\/>)\s*<\//.test(rest ?? "");
}

export async function findSource(
  authors: Author[],
  maps: SourceMaps,
  { isInContent, className }: Interest,
): Promise<{ source: Source | undefined; component: NonNullable<ElementOrigin["clues"]>["component"] }> {
  const givesClass = (author: Author | undefined): boolean =>
    className !== undefined && Boolean(author?.classes?.split(/\s+/).includes(className));
  let [source, component]: [Source | undefined, string | undefined] = [undefined, undefined];
  for (const [index, author] of authors.entries()) {
    const traced = await trace(author, maps);
    if (traced === "library" && !source) continue;
    if (traced === "library" || (!traced && source)) break;
    [source, component] = [traced, author.component];
    const isHandedIn = isInContent ? author.isPassedOn || onlyRenders(author, maps) : givesClass(authors[index + 1]);
    if (!traced || !isHandedIn) break;
  }
  return { source, component };
}

/** The innermost frame in the app's own code. */
export async function findThrower(stack: string, maps: SourceMaps): Promise<Source | undefined> {
  for (const frame of parseStack(stack)) {
    const traced = await maps.ofFrame(frame);
    if (traced !== "library") return traced;
  }
  return undefined;
}
