// From the name that a build tool gives a file to that file in the project.
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import { LIMITS } from "../../src/shared/limits.js";
import { withForwardSlashes } from "../../src/shared/user-paths.js";

const NOT_THE_APPS =
  /node_modules|(^|\/)(\.next|_next|\.nuxt|\.svelte-kit|\.vite|\.yarn|@vite|@id|@react-refresh|\[turbopack\]|\[next\]|webpack)(\/|$)|\0|^virtual:/;
const STATIC_FOLDERS = ["", "public", "static"];

export interface ProjectFile {
  /** Relative to the working directory, or as the app names it where it is not on this machine. */
  file: string;
  /** Present if it is on this machine. */
  text?: string;
}

export function isLibrary(name: string): boolean {
  return /node_modules/.test(name);
}

export function sameText(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.replaceAll("\r\n", "\n").trim());
  return first === second;
}

/** Gives the path, and whether it is one of a file system rather than of a site or a bundle. */
function parseName(name: string): [path: string, isAbsolute: boolean] {
  const [, scheme, rest = ""] = /^(?:([a-z][\w+-]+):\/\/[^/]*)?([^?#]*)/i.exec(withForwardSlashes(name)) ?? [];
  const bare = (scheme ? unescape(rest) : rest).replace(/^\/?(\[project\]|\([\w-]+\)(?=\/\.\/))\//, "");
  const onDisk = /\/@fs(\/.*)/.exec(bare)?.[1] ?? (scheme === undefined || scheme === "file" ? bare : undefined);
  const absolute = onDisk?.replace(/^\/(?=[a-z]:\/)/i, "");
  return absolute && /^(\/|[a-z]:\/)/i.test(absolute)
    ? [absolute, true]
    : [path.posix.normalize(bare).replace(/^\//, ""), false];
}

export class ProjectFiles {
  readonly #folders: string[];

  /** The first is the working directory. */
  constructor(folders: string[]) {
    this.#folders = [...new Set(folders)];
  }

  /** `content` is what the build says that the file holds. Gives nothing for code that is not the app's own. */
  find(name: string, content?: string | null): ProjectFile | undefined {
    const [given, isAbsolute] = parseName(name);
    if (!/\.\w+$/.test(given) || NOT_THE_APPS.test(given)) return undefined;
    const exact = (isAbsolute ? [given] : this.#under(given)).map((file) => this.#read(file)).find(Boolean);
    const isSame = (found: ProjectFile | undefined): boolean => sameText(found?.text ?? "", content ?? "");
    if (exact && (!content || isAbsolute || isSame(exact))) return exact;
    // The app may run in a container, under a base path, or from a folder above this one.
    const segments = given.split("/");
    const tails = segments
      .map((_, start) => segments.slice(start).join("/"))
      .slice(isAbsolute ? 1 : 0, content ? undefined : -1);
    const moved = tails
      .flatMap((tail) => this.#under(tail))
      .map((file) => this.#read(file))
      .find((found) => found && (!content || isSame(found)));
    return moved ?? exact ?? (isAbsolute || given.startsWith("..") ? undefined : { file: given });
  }

  /** A file that the server sends as it is. Its address alone proves nothing, so `holds` has to agree. */
  findServed(url: string, holds: (text: string) => boolean): ProjectFile | undefined {
    const [given] = parseName(url);
    if (NOT_THE_APPS.test(given)) return undefined;
    const names = [given, `${given}.html`, path.posix.join(given, "index.html")];
    return STATIC_FOLDERS.flatMap((folder) => names.flatMap((name) => this.#under(path.join(folder, name))))
      .map((file) => this.#read(file))
      .find((found) => found?.text !== undefined && holds(found.text));
  }

  /** A file that `from` imports. */
  findBeside(from: ProjectFile, specifier: string): ProjectFile | undefined {
    const file = path.resolve(this.#folders[0] ?? "", path.dirname(from.file), specifier);
    return isLibrary(file) ? undefined : this.#read(file);
  }

  #under(relative: string): string[] {
    return this.#folders.map((folder) => path.join(folder, relative));
  }

  #read(absolute: string): ProjectFile | undefined {
    try {
      const entry = statSync(absolute);
      if (!entry.isFile() || entry.size > LIMITS.dataFileBytes) return undefined;
      const file = withForwardSlashes(path.relative(this.#folders[0] ?? "", absolute));
      return { file, text: new TextDecoder().decode(readFileSync(absolute)) };
    } catch {
      return undefined;
    }
  }
}

/** From 1. */
export function lineAt(text: string, index: number): number {
  return text.slice(0, index).split("\n").length;
}
