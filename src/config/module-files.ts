import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { createJiti } from "jiti";

const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
export const SOURCE_FILE = /\.[cm]?[jt]sx?$/;

export function readIfThere(file: string): Buffer | undefined {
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

/** The module's own file, and then all that it imports, however indirectly. */
export function filesOfModule(entry: string): string[] {
  const files = new Set([entry]);
  for (const file of files) for (const imported of importsOf(file)) files.add(imported);
  return [...files];
}
