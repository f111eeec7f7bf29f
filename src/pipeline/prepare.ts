import path from "node:path";
import * as v from "valibot";
import { StatecraftError } from "../contracts/errors.js";
import { baseURLSchema, wholeNumber } from "../contracts/fields.js";
import { LIMITS } from "../contracts/limits.js";
import { listProblems } from "../contracts/problems.js";
import { loadConfig, type LoadedConfig } from "../project/load-config.js";
import { resolveUserPath } from "../project/user-files.js";
import type { ScanOptions } from "./options.js";

export interface Project extends LoadedConfig {
  cwd: string;
  isStrict: boolean | undefined;
}

function checkOption<T>(name: string, schema: v.GenericSchema<T>, value: unknown): T | undefined {
  const result = v.safeParse(v.optional(schema), value);
  if (result.success) return result.output;
  throw new StatecraftError("USAGE", listProblems(result.issues, name).trim(), "Correct the option and try again.");
}

/** Loads the config, and lays the options over it. */
export async function prepareProject(options: ScanOptions): Promise<Project> {
  const cwd = path.resolve(options.cwd ?? ".");
  const baseURL = checkOption("--base-url", baseURLSchema, options.baseURL);
  const workers = checkOption("--workers", wholeNumber(1, LIMITS.workers), options.workers);
  const { config, configFolder } = await loadConfig(cwd, options.config);
  const auth =
    options.storageState === undefined ? config.auth : { storageState: resolveUserPath(cwd, options.storageState) };
  return {
    cwd,
    isStrict: options.strict,
    configFolder,
    config: { ...config, auth, baseURL: baseURL ?? config.baseURL, workers: workers ?? config.workers },
  };
}
