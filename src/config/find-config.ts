import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { StatecraftError } from "../shared/errors.js";
import { mayBeSameFile, withForwardSlashes } from "../shared/user-paths.js";

const CONFIG_NAMES = ["ts", "mts", "cts", "js", "mjs", "cjs"].map((extension) => `statecraft.config.${extension}`);

export function configsIn(folder: string): string[] {
  return CONFIG_NAMES.filter((name) => existsSync(path.join(folder, name)));
}

/** Baselines name the config that approved them, so a name typed in another letter case must not be another config. */
function asSpelledOnDisk(file: string): string {
  const [folder, typed] = [path.dirname(file), path.basename(file)];
  const names = readdirSync(folder);
  return names.includes(typed) ? file : path.join(folder, names.find((name) => mayBeSameFile(name, typed)) ?? typed);
}

export function findConfig(cwd: string, explicit: string | undefined): string {
  if (explicit !== undefined) {
    const file = path.resolve(cwd, withForwardSlashes(explicit));
    if (existsSync(file)) return asSpelledOnDisk(file);
    const hint = "The path is relative to the working directory. Check it, or run `statecraft init`.";
    throw new StatecraftError("CONFIG_NOT_FOUND", `There is no config at ${file}.`, hint);
  }
  const [first, ...others] = configsIn(cwd);
  if (!first) {
    const message = `There is no statecraft.config.{ts,mts,cts,js,mjs,cjs} in ${cwd}.`;
    throw new StatecraftError("CONFIG_NOT_FOUND", message, "Run `statecraft init`, or name a file with --config.");
  }
  if (others.length > 0) {
    const message = `There is more than one config in ${cwd}: ${[first, ...others].join(", ")}.`;
    throw new StatecraftError("CONFIG_AMBIGUOUS", message, "Keep one, or choose with --config.");
  }
  return path.join(cwd, first);
}
