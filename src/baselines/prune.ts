// Which baselines may go. All configs in a folder share its baselines, so one that any of them may need stays.
import fs from "node:fs/promises";
import path from "node:path";
import { loadConfig } from "../config/load-config.js";
import { mayGainState, type Config } from "../config/schema/config.js";
import { artifactFile } from "../report/artifacts.js";
import { isOfStories } from "../report/notes.js";
import type { FinishedScan } from "../report/records.js";
import { nameSkipped } from "../report/skipped.js";
import { StatecraftError } from "../shared/errors.js";
import { partsOf, renamedPicture } from "./layout.js";
import { listPictures, mayBeExplored } from "./lost.js";
import { filesOf, type Baselines } from "./store.js";

const SOURCE_FILE = /^[^/\\]+\.[cm]?[jt]s$/;
export const NAMED_AS_CONFIG = /^statecraft(\..+)?\.config\./;

export interface Pruning {
  pruned: string[];
  /** Those that this config does not have, and that may be another's. */
  spared: string[];
  /** Those of them that counted as this config's, each with its new owner. */
  disowned: [string, string][];
}

/** Whether a scan with this config may have a picture. */
function mayHave(config: Config): (file: string) => boolean {
  const listed = listPictures(config);
  const routes = new Map(config.routes.map((route) => [route.id, route]));
  return (file) => {
    const { routeId, stateId } = partsOf(file);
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

/** Only a scan knows which stories there are. */
function assertHasAllStories({ report }: FinishedScan): void {
  if (!isOfStories(report) || report.summary.executions === report.summary.configured) return;
  const message = "--prune compares with the stories of the last scan, and that had only some of them.";
  throw new StatecraftError("USAGE", message, "Scan without filters and --shard first.");
}

/** What neither the config nor its last scan has. An explored state goes only once a scan has looked for it. */
function findUnwanted(baselines: Baselines, config: Config, { report, records }: FinishedScan): string[] {
  const [isWanted, listed, lost] = [mayHave(config), listPictures(config), new Set(records.lost)];
  const routes = new Set(config.routes.map(({ id }) => id));
  const isOpenEnded = isOfStories(report) || records.explored !== undefined;
  const seen = new Set(isOpenEnded ? report.executions.map((cell) => artifactFile(cell)) : []);
  const skipped = new Set(report.skipped?.map(nameSkipped));
  return filesOf(baselines).filter((file) => {
    const picture = renamedPicture(file, records.renamed);
    const { routeId, stateId } = partsOf(picture);
    // The config may have changed since the scan.
    if (lost.has(picture)) return !listed.has(picture) || skipped.has(`${routeId}/${stateId}`);
    const isExplored = routes.has(routeId) && mayBeExplored(file, baselines.manifest.get(file));
    return !isWanted(picture) && !seen.has(picture) && !isExplored;
  });
}

/** Without a config, those go that the last scan of a URL has lost. */
export async function findOrphans(
  baselines: Baselines,
  configFile: string | undefined,
  scan: FinishedScan,
): Promise<Pruning> {
  const { manifest } = baselines;
  const isLost = (file: string): boolean =>
    scan.records.lost?.includes(renamedPicture(file, scan.records.renamed)) ?? false;
  if (!configFile)
    return {
      pruned: filesOf(baselines).filter((file) => isLost(file) && manifest.get(file)?.config === ""),
      spared: [],
      disowned: [],
    };
  assertHasAllStories(scan);
  const folder = path.dirname(configFile);
  const own = path.basename(configFile);
  const owners = new Set(Array.from(manifest.values(), ({ config }) => config));
  const load = async (name: string): Promise<Config> => (await loadConfig(folder, name)).config;
  const orphans = findUnwanted(baselines, await load(own), scan);
  const others = (await fs.readdir(folder)).filter((name) => SOURCE_FILE.test(name) && name !== own);
  const known = others.filter((name) => owners.has(name) || NAMED_AS_CONFIG.test(name));
  const wantedElsewhere = (await Promise.all(known.map(load))).map(mayHave);
  const unknown = others.filter((name) => !known.includes(name));
  const mayBeConfigs = await Promise.all(unknown.map((name) => mayBeConfig(path.join(folder, name))));

  /** The config that may need it. */
  function keeperOf(file: string): string | undefined {
    const owner = manifest.get(file)?.config;
    if (owner === "" || known.includes(owner ?? "")) return owner;
    const wanting = known[wantedElsewhere.findIndex((wants) => wants(partsOf(file).picture))];
    return wanting ?? (owner === own ? undefined : unknown[mayBeConfigs.indexOf(true)]);
  }
  const spared = orphans.filter((file) => keeperOf(file) !== undefined);
  return {
    pruned: orphans.filter((file) => keeperOf(file) === undefined),
    spared,
    disowned: spared.filter(isLost).map((file) => [file, keeperOf(file) ?? own]),
  };
}
