import path from "node:path";
import { redactText } from "../report/redact.js";
import { messageOf, StatecraftError } from "../shared/errors.js";
import { isRecord } from "../shared/is-record.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { findConfig } from "./find-config.js";
import { describeLoadError, loadDefaultExport } from "./load-module.js";
import { parseConfig, type Config } from "./schema/config.js";
import type { StatecraftConfig, StatecraftStorybookConfig } from "./types/config.js";

export interface LoadedConfig {
  config: Config;
  /** Paths in the config are relative to this. */
  configFolder: string;
  /** Relative to the working directory, with forward slashes. Absent for a config object. */
  configFile?: string;
}

async function callIfFunction(exported: unknown): Promise<unknown> {
  if (typeof exported !== "function") return exported;
  try {
    const config: unknown = await exported();
    if (config === undefined) throw new Error("The function that it exports returned nothing.");
    return config;
  } catch (cause) {
    throw new Error(describeLoadError(cause), { cause });
  }
}

export async function loadConfig(
  cwd: string,
  source: string | StatecraftConfig | StatecraftStorybookConfig | undefined,
  /** What a URL says, for a config that leaves it out. */
  defaults?: Pick<StatecraftConfig, "baseURL" | "routes">,
): Promise<LoadedConfig> {
  const filled = (given: unknown): unknown =>
    isRecord(given) && given.storybook === undefined ? { ...defaults, ...given } : given;
  if (typeof source === "object") return { config: parseConfig(filled(source), "The config"), configFolder: cwd };
  const file = findConfig(cwd, source);
  const name = path.relative(cwd, file);
  const exported = await loadDefaultExport(file)
    .then(callIfFunction)
    .catch((cause: unknown) => {
      const message = `Could not load ${name}: ${redactText(messageOf(cause))}`;
      throw new StatecraftError("CONFIG_LOAD_FAILED", message, "Correct the file and run the command again.", {
        cause,
      });
    });
  if (exported === undefined) {
    const hint = "End it with `export default defineConfig({ ... })`.";
    throw new StatecraftError("CONFIG_INVALID", `${name} has no default export.`, hint);
  }
  return {
    config: parseConfig(filled(exported), name),
    configFolder: path.dirname(file),
    configFile: withForwardSlashes(name),
  };
}
