import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { createJiti } from "jiti";
import { digest } from "../shared/digest.js";

const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
const TEXT_FILE = /\.([cm]?[jt]sx?|json|txt|html?|csv|svg|xml|md)$/;

function readIfThere(file: string): Buffer | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

/** A package stands as its manifest, which has its version. */
function importsOf(file: string): string[] {
  const source = SOURCE_FILE.test(file) ? String(readIfThere(file)) : "";
  const specifiers = Array.from(source.matchAll(IMPORT), ([, specifier = ""]) => specifier).filter(
    (name) => !/^(node:|statecraft-ui$)/.test(name),
  );
  if (specifiers.length === 0) return [];
  // Required here, since a plan is made synchronously and most have no scenario.
  const jiti = (createRequire(import.meta.url)("jiti") as { createJiti: typeof createJiti }).createJiti(file, {
    tsconfigPaths: true,
  });
  return specifiers
    .flatMap((specifier) => jiti.esmResolve(specifier, { try: true }) ?? [])
    .filter((url) => url.startsWith("file:"))
    .map((url) => fileURLToPath(url.replace(/^(.*\/node_modules\/(@[^/]+\/)?[^/]+\/).*/, "$1package.json")));
}

/** What the user's files hold, each read once. A checkout with other line endings gives the same. */
export class FileDigests {
  readonly #files = new Map<string, string>();
  readonly #modules = new Map<string, string[]>();
  readonly #sources = new Map<string, string>();

  ofFile(file: string): string {
    let known = this.#files.get(file);
    if (known === undefined) {
      const content = readIfThere(file) ?? Buffer.from("There is no such file.");
      known = digest(TEXT_FILE.test(file) ? new TextDecoder().decode(content).replaceAll("\r\n", "\n") : content);
      this.#files.set(file, known);
    }
    return known;
  }

  /** With all that it imports. */
  ofModule(entry: string): string {
    return digest(
      this.#filesOf(entry)
        .map((file) => this.ofFile(file))
        .join(),
    );
  }

  /** The code of a module, and of all that it imports from the project. */
  sourceOf(entry: string): string {
    const source =
      this.#sources.get(entry) ??
      this.#filesOf(entry)
        .map((file) => (SOURCE_FILE.test(file) ? String(readIfThere(file)) : ""))
        .join("\n");
    this.#sources.set(entry, source);
    return source;
  }

  #filesOf(entry: string): string[] {
    let known = this.#modules.get(entry);
    if (known === undefined) {
      const files = new Set([entry]);
      for (const file of files) for (const imported of importsOf(file)) files.add(imported);
      this.#modules.set(entry, (known = [...files]));
    }
    return known;
  }
}
