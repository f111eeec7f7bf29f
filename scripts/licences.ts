// The licences of the packages that the build bundles, which must travel with their code.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** `files` are a bundle's inputs. */
export function collectLicences(files: string[]): string {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const texts = [...folders].toSorted().map((folder) => {
    const name = folder.replace(/^.*node_modules\//, "");
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} is bundled, and has no licence file.`);
    return `${name}\n\n${readFileSync(path.join(folder, file), "utf8").trim()}\n`;
  });
  return texts.join(`\n${"-".repeat(80)}\n\n`);
}
