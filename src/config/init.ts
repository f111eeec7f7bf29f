import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { outputError, StatecraftError } from "../shared/errors.js";
import { entryAt, findUnsafePart } from "../shared/real-paths.js";
import { configsIn } from "./find-config.js";

export interface NewFile {
  /** Relative to the working directory, with forward slashes. */
  path: string;
  content: string;
}

export const STARTER_CONFIG = "statecraft.config.mts";

function readTemplate(name: string): Promise<string> {
  return readFile(new URL(`../../templates/init/${name}.txt`, import.meta.url), "utf8");
}

/** The config comes last, so that a config on disk always has its scenario. `settings` are lines to add to it. */
export async function starterFiles(settings: string[]): Promise<NewFile[]> {
  const config = (await readTemplate("config")).replace(/^ *baseURL:.*/m, (line) => [line, ...settings].join("\n"));
  return [
    { path: "statecraft/scenarios/home/success.mts", content: await readTemplate("scenario") },
    { path: STARTER_CONFIG, content: config },
  ];
}

export function assertCanCreate(cwd: string, targets: string[]): void {
  const conflicts = [...new Set([...targets, ...configsIn(cwd)])].flatMap((target) => {
    const unsafe = findUnsafePart(cwd, target, "file");
    return unsafe ?? (entryAt(path.join(cwd, target)) ? `${target} already exists.` : []);
  });
  if (conflicts.length === 0) return;
  const message = `Nothing was written:\n${conflicts.map((conflict) => `  ${conflict}`).join("\n")}`;
  throw new StatecraftError("INIT_CONFLICT", message, "Edit what is there, or move it away and run init again.");
}

export async function createFiles(cwd: string, files: NewFile[]): Promise<void> {
  assertCanCreate(
    cwd,
    files.map((file) => file.path),
  );
  for (const file of files) {
    const target = path.join(cwd, file.path);
    try {
      await mkdir(path.dirname(target), { recursive: true });
      await writeFile(target, file.content, { flag: "wx" });
    } catch (error) {
      throw outputError(target, error);
    }
  }
}
