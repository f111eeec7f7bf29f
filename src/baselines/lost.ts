// Pure: the baselines and known findings whose cells a config no longer has.
import { rowsOf } from "../config/matrix.js";
import type { Config } from "../config/schema/config.js";
import { artifactFile } from "../report/artifacts.js";
import type { Known } from "../report/known/entries.js";
import { redactURL } from "../report/redact.js";
import { groupBy } from "../shared/group-by.js";
import { partsOf, renamedPicture } from "./layout.js";
import type { ManifestEntry } from "./manifest.js";
import { filesOf, type Baselines } from "./store.js";

/** Version 1 did not say which states exploring had found. Their ids have one of these words. */
const EXPLORED_ID = /(^|-)(dialog|menu|tab|panel|invalid)(-|$)/;

/** Whose baselines they are: a config's by its name, or "" and the start of a scan of a URL. */
export type Owner = Pick<ManifestEntry, "config" | "start">;

export function listPictures(config: Config): Set<string> {
  return new Set(
    config.routes.flatMap((route) =>
      route.states.flatMap((state) =>
        rowsOf(config, route, state).flatMap(({ mode, viewports, themes }) =>
          Object.keys(viewports).flatMap((viewportId) =>
            themes.map(({ id: theme }) =>
              artifactFile({ routeId: route.id, stateId: state.id, viewportId, theme, mode: mode?.id }),
            ),
          ),
        ),
      ),
    ),
  );
}

export function mayBeExplored(file: string, entry: ManifestEntry | undefined): boolean {
  return entry?.path === undefined ? EXPLORED_ID.test(partsOf(file).stateId) : entry.isExplored === true;
}

function ownFiles(baselines: Baselines | undefined, { config, start }: Owner): string[] {
  return (baselines ? filesOf(baselines) : []).filter((file) => {
    const entry = baselines?.manifest.get(file);
    return entry?.config === undefined ? config !== "" : entry.config === config && entry.start === start;
  });
}

/** A route that is gone, and a new one with its path, are one route. */
export function findRenamed(
  config: Config,
  owner: Owner,
  baselines: Baselines | undefined,
  known: Known = {},
): Record<string, string> {
  const stored = [
    ...ownFiles(baselines, owner).map((file) => ({
      route: partsOf(file).routeId,
      path: baselines?.manifest.get(file)?.path,
    })),
    ...Object.values(known),
  ];
  const ids = new Set(config.routes.map(({ id }) => id));
  const taken = new Set(stored.map(({ route }) => route));
  const byPath = groupBy(
    config.routes.filter(({ id }) => !taken.has(id)),
    ({ path }) => redactURL(path),
  );
  const gone = groupBy(
    stored.filter(({ route }) => !ids.has(route)),
    ({ path }) => path,
  );
  return Object.fromEntries(
    [...gone].flatMap(([path, entries]) => {
      const [heir, rival] = byPath.get(path ?? "") ?? [];
      const [old, another] = new Set(entries.map(({ route }) => route));
      return heir && old && !rival && !another ? [[old, heir.id]] : [];
    }),
  );
}

export interface Search {
  renamed: Record<string, string>;
  /** The ids of the routes that were explored. */
  explored: string[];
  /** Discovery stopped at its limit, so a route that it lacks may still be there. */
  isCutShort: boolean;
}

/** As a scan names them. `config` has all that the scan found. What it did not look for is not lost. */
export function findLost(
  config: Config,
  owner: Owner,
  baselines: Baselines,
  { renamed, explored, isCutShort }: Search,
): string[] {
  const listed = listPictures(config);
  const routes = new Set(config.routes.map(({ id }) => id));
  const lost = ownFiles(baselines, owner).flatMap((file) => {
    const picture = renamedPicture(file, renamed);
    const { routeId, mode } = partsOf(picture);
    // With a URL, each scan chooses its modes.
    if (mode && owner.config === "" && !config.modes?.some(({ id }) => id === mode)) return [];
    const isUnsought = routes.has(routeId)
      ? mayBeExplored(file, baselines.manifest.get(file)) && !explored.includes(routeId)
      : isCutShort;
    return listed.has(picture) || isUnsought ? [] : picture;
  });
  return [...new Set(lost)].toSorted();
}
