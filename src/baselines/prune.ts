// Which baselines may go. All configs in a folder share its baselines, so one that any of them may need stays.
import fs from "node:fs/promises";
import path from "node:path";
import { loadConfig } from "../config/load-config.js";
import { mayGainState, type Config } from "../config/schema/config.js";
import { columnsOf } from "../config/schema/references.js";
import { artifactFile } from "../report/artifacts.js";
import { isOfStories } from "../report/notes.js";
import type { FinishedScan } from "../report/records.js";
import { StatecraftError } from "../shared/errors.js";
import type { Baselines } from "./store.js";

const SOURCE_FILE = /^[^/\\]+\.[cm]?[jt]s$/;
const NAMED_AS_CONFIG = /^statecraft(\..+)?\.config\./;

export interface Pruning {
  pruned: string[];
  /** Those that this config does not have, and that may be another's. */
  spared: string[];
}

/** Whether a scan with this config may have a picture. */
function mayHave(config: Config): (file: string) => boolean {
  const listed = new Set(
    config.routes.flatMap((route) =>
      route.states.flatMap((state) => {
        const { viewports, themes } = columnsOf(config, route, state);
        return Object.keys(viewports).flatMap((viewportId) =>
          themes.map(({ id: theme }) => artifactFile({ routeId: route.id, stateId: state.id, viewportId, theme })),
        );
      }),
    ),
  );
  const routes = new Map(config.routes.map((route) => [route.id, route]));
  return (file) => {
    const [routeId = "", stateId = ""] = file.split("/");
    const route = routes.get(routeId);
    return listed.has(file) || (route !== undefined && mayGainState(config, route, stateId));
  };
}

/** Judged by its text, since a file that is not known to be a config must not be run. */
async function mayBeConfig(file: string): Promise<boolean> {
  const source = await fs.readFile(file, "utf8").catch(() => "");
  return (
    /statecraft/i.test(file.slice(path.dirname(file).length) + source) ||
    (/\broutes\b/.test(source) && /\bbaseURL\b/.test(source))
  );
}

/** Only a scan knows which states exploring finds, and which stories there are. */
function seenBy({ report, records }: FinishedScan): Set<string> {
  if (isOfStories(report) && report.summary.executions < report.summary.configured) {
    const message = "--prune compares with the stories of the last scan, and that had only some of them.";
    throw new StatecraftError("USAGE", message, "Scan without filters and --shard first.");
  }
  const isOpenEnded = isOfStories(report) || records.args.includes("--explore");
  return new Set(isOpenEnded ? report.executions.map((cell) => artifactFile(cell)) : []);
}

export async function findOrphans(
  { pictures, manifest }: Baselines,
  configFile: string,
  scan?: FinishedScan,
): Promise<Pruning> {
  const seen = scan && seenBy(scan);
  const folder = path.dirname(configFile);
  const own = path.basename(configFile);
  const owners = new Set(Array.from(manifest.values(), ({ config }) => config));
  const wantedBy = async (name: string): Promise<(file: string) => boolean> =>
    mayHave((await loadConfig(folder, name)).config);
  const isWanted = await wantedBy(own);
  const others = (await fs.readdir(folder)).filter((name) => SOURCE_FILE.test(name) && name !== own);
  const known = others.filter((name) => owners.has(name) || NAMED_AS_CONFIG.test(name));
  const wantedElsewhere = await Promise.all(known.map(wantedBy));
  const unknown = others.filter((name) => !known.includes(name)).map((name) => mayBeConfig(path.join(folder, name)));
  const hasUnknownConfig = (await Promise.all(unknown)).includes(true);

  function isSpared(file: string): boolean {
    const owner = manifest.get(file)?.config;
    if (wantedElsewhere.some((wants) => wants(file)) || owner === "" || known.includes(owner ?? "")) return true;
    return owner !== own && hasUnknownConfig;
  }
  const orphans = [...new Set([...pictures, ...manifest.keys()])].filter((file) => !isWanted(file) && !seen?.has(file));
  return { pruned: orphans.filter((file) => !isSpared(file)), spared: orphans.filter(isSpared) };
}
