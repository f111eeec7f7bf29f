import path from "node:path";
import { messageOf, StatecraftError } from "../shared/errors.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { findConfig } from "./find-config.js";
import { loadDefaultExport } from "./load-module.js";
import { parseConfig, type Config } from "./schema/config.js";
import type { StatecraftConfig } from "./types/config.js";

export interface LoadedConfig {
  config: Config;
  /** Paths in the config are relative to this. */
  configFolder: string;
  /** Relative to the working directory, with forward slashes. Absent for a config object. */
  configFile?: string;
}

export async function loadConfig(cwd: string, source: string | StatecraftConfig | undefined): Promise<LoadedConfig> {
  if (typeof source === "object") return { config: parseConfig(source, "The config"), configFolder: cwd };
  const file = findConfig(cwd, source);
  const name = path.relative(cwd, file);
  const exported = await loadDefaultExport(file).catch((cause: unknown) => {
    const message = `Could not load ${name}: ${messageOf(cause)}`;
    throw new StatecraftError("CONFIG_LOAD_FAILED", message, "Correct the file and run the command again.", { cause });
  });
  if (exported === undefined) {
    const hint = "End it with `export default defineConfig({ ... })`.";
    throw new StatecraftError("CONFIG_INVALID", `${name} has no default export.`, hint);
  }
  return {
    config: parseConfig(exported, name),
    configFolder: path.dirname(file),
    configFile: withForwardSlashes(name),
  };
}
