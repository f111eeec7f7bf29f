import { readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";

export function importsOf(file: string): string[] {
  const imports = readFileSync(file, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g);
  return Array.from(imports, ([, specifier = ""]) => specifier);
}

/** Leaves only the declarations that the public ones need. */
export function dropPrivateDeclarations(folder: string, entries: string[]): void {
  const needed = new Set(entries.map((entry) => path.resolve(entry)));
  for (const file of needed) {
    for (const specifier of importsOf(file).filter((name) => name.startsWith(".")))
      needed.add(path.resolve(file, "..", specifier.replace(/\.js$/, ".d.ts")));
  }
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const file = path.resolve(folder, name);
    if (file.endsWith(".d.ts") && !needed.has(file)) rmSync(file);
  }
}
