// The config beside which a scan's approvals go.
import path from "node:path";
import { findConfig } from "../config/find-config.js";
import { loadConfig } from "../config/load-config.js";
import { isOfStories } from "../report/notes.js";
import type { StoredScan } from "../report/records.js";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { NAMED_AS_CONFIG } from "./prune.js";

export interface Destination {
  cwd: string;
  /** Defaults to the one that the scan used. */
  config: string | undefined;
}

/** A report from elsewhere must not choose where files are written, nor which module `--prune` loads. */
function assertOwnConfig(cwd: string, named: string): void {
  const file = path.resolve(cwd, withForwardSlashes(named));
  if (file.startsWith(path.join(cwd, path.sep)) && NAMED_AS_CONFIG.test(path.basename(file)) && entryAt(file)) return;
  throw new StatecraftError(
    "CONFIG_NOT_FOUND",
    `The report was made with the config ${named}, which is not a statecraft.config file under ${cwd}.`,
    "Run this in the project, in the folder where the scan ran, or name the config with --config.",
  );
}

/** What a scan's approvals go beside. */
export function findDestination(
  { records, isImported }: StoredScan,
  { cwd, config }: Destination,
): { configFile: string | undefined; configFolder: string } {
  if (isImported && config === undefined && records.configFile) assertOwnConfig(cwd, records.configFile);
  const named = config ?? records.configFile;
  const configFile = named ? findConfig(cwd, named) : undefined;
  return { configFile, configFolder: configFile ? path.dirname(configFile) : cwd };
}

/** Two projects' configs have the same name. A branch may add routes, but hardly more than it had. */
export async function assertOwnReport(scan: StoredScan, destination: Destination): Promise<void> {
  const { configFile } = findDestination(scan, destination);
  if (!configFile || destination.config !== undefined || scan.records.isDiscovered || isOfStories(scan.report)) return;
  // A config that needs CI's variables to load says nothing either way.
  const loaded = await loadConfig(path.dirname(configFile), path.basename(configFile)).catch(() => undefined);
  const routes = new Set(scan.report.executions.map(({ routeId }) => routeId));
  const unknown = [...routes].filter((id) => loaded && !loaded.config.routes.some((route) => route.id === id));
  if (unknown.length * 2 <= routes.size) return;
  throw new StatecraftError(
    "REPORT_INVALID",
    `The report seems to be another project's: ${configFile} lacks ${unknown.length} of its ${routes.size} routes, such as "${unknown[0]}".`,
    "Check out the branch that was scanned. To take the report all the same, name the config with --config.",
  );
}
