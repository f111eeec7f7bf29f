import path from "node:path";
import * as v from "valibot";
import { findBase, nameBase, type BaseCommit } from "../../base/git.js";
import { readKnown } from "../../baselines/lists.js";
import type { Baselines } from "../../baselines/store.js";
import { loadConfig, type LoadedConfig } from "../../config/load-config.js";
import { baseURLSchema, httpURLSchema, textSchema, wholeNumber } from "../../config/schema/fields.js";
import { withoutSecrets } from "../../config/schema/secrets.js";
import { isolationSchema } from "../../config/schema/settings.js";
import { readLastScan } from "../../output/stored-scan.js";
import { Recording } from "../../recording/recording.js";
import { findCauses } from "../../report/causes/causes.js";
import { OTHER_URL_PLACEHOLDER, recordCommand, rerunCommand, storableURL } from "../../report/commands.js";
import { chooseCauses, describeFilters } from "../../report/filters.js";
import { JSON_REPORT } from "../../report/output-paths.js";
import type { Origin, StoredScan } from "../../report/records.js";
import { redactURL } from "../../report/redact.js";
import { parseShard, type Shard } from "../../report/shards.js";
import { StatecraftError } from "../../shared/errors.js";
import { LIMITS } from "../../shared/limits.js";
import { entryAt } from "../../shared/real-paths.js";
import { listProblems } from "../../shared/schema-problems.js";
import { resolveUserPath, withForwardSlashes } from "../../shared/user-paths.js";
import { chooseModes, chosenModeIds, filtersOf } from "./chosen-modes.js";
import { defaultLogin } from "./default-login.js";
import type { ScanOptions } from "./options.js";

// The value is not repeated in the message, since its path is a secret.
const serverURLSchema = v.pipe(
  v.string(),
  v.check((url) => /^wss?:\/\//i.test(url) && URL.canParse(url), "expected a ws:// or wss:// address."),
);

export interface Project extends LoadedConfig {
  cwd: string;
  isStrict: boolean | undefined;
  /** Where discovery starts. With it, the config's own routes are not used. */
  start: { path: string; maxRoutes: number | undefined } | undefined;
  /** The base URL of the deployment that gives the baselines. */
  against: string | undefined;
  /** Or the commit that does. */
  base: BaseCommit | undefined;
  origin: Origin;
  shard: Shard | undefined;
  browsing: { headed: boolean; trace: boolean; connect: string | undefined };
  onlyFailed: boolean;
  onlyCauses: string[];
  keepsRest: boolean;
  lastScan?: StoredScan;
  baselines?: Baselines;
  /** Set in a replay. */
  recording?: Recording | undefined;
  /** Where the app's code is, if that is not the working tree. */
  codeFolders?: string[];
}

export function checkOption<T>(name: string, schema: v.GenericSchema<T>, value: unknown): T | undefined {
  const result = v.safeParse(v.optional(schema), value);
  if (result.success) return result.output;
  throw new StatecraftError(
    "USAGE",
    listProblems(withoutSecrets(result.issues), name).trim(),
    "Correct the option and try again.",
  );
}

function readStart(options: ScanOptions): { baseURL: string; start: Project["start"] } | undefined {
  const maxRoutes = checkOption("--max-routes", wholeNumber(1, LIMITS.discoveredRoutes), options.maxRoutes);
  const typed = checkOption("The URL", httpURLSchema, options.url);
  if (typed === undefined && maxRoutes !== undefined) {
    throw new StatecraftError(
      "USAGE",
      "--max-routes limits discovery, which needs a URL.",
      "Run `statecraft scan <url>`.",
    );
  }
  if (typed === undefined) return undefined;
  if (options.baseURL !== undefined)
    throw new StatecraftError("USAGE", "A URL and --base-url cannot be combined.", "Choose one.");
  const url = new URL(typed);
  const start = { path: url.pathname.replace(/^\/+/, "/") + url.search + url.hash, maxRoutes };
  return { baseURL: new URL("/", url).href.slice(0, -1), start };
}

function argsToRepeat(options: ScanOptions, configFile: string | undefined): string[] {
  const values = {
    config: options.config === undefined ? undefined : configFile,
    "max-routes": options.maxRoutes?.toString(),
    "base-url": options.baseURL && storableURL(options.baseURL),
    against: options.against && storableURL(options.against, OTHER_URL_PLACEHOLDER),
    "storage-state": options.storageState && withForwardSlashes(options.storageState),
  };
  return [
    ...(options.url ? [storableURL(options.url)] : []),
    ...Object.entries(values).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value])),
    ...(options.hide ?? []).flatMap((selector) => ["--hide", selector]),
    ...chosenModeIds(options).flatMap((id) => ["--mode", id]),
    ...(options.replay === undefined ? [] : [options.replay ? "--replay" : "--no-replay"]),
    ...(options.explore ? ["--explore"] : []),
    ...(options.sweep ? ["--sweep"] : []),
    ...(options.ignoreHTTPSErrors ? ["--ignore-https-errors"] : []),
    ...(options.strict ? ["--strict"] : []),
    ...(options.failOnNew ? ["--fail-on-new"] : []),
  ];
}

export function withLastScan(project: Project): Project {
  // With nothing to keep, --keep is a filtered scan.
  const needsOne = project.onlyFailed || project.onlyCauses.length > 0;
  if (!needsOne && !(project.keepsRest && entryAt(path.join(project.cwd, JSON_REPORT)))) return project;
  const lastScan = readLastScan(project.cwd);
  chooseCauses(findCauses(lastScan), project.onlyCauses);
  if (lastScan.records.args.includes("--explore") && !project.config.explore)
    throw new StatecraftError(
      "USAGE",
      "The last scan explored its pages, and this one does not.",
      `Run: ${rerunCommand(lastScan.records)}`,
    );
  if (lastScan.records.isDiscovered === project.origin.isDiscovered)
    return { ...project, lastScan, origin: { ...project.origin, filters: undefined } };
  const message = `The last scan ${lastScan.records.isDiscovered ? "discovered its routes at a URL" : "took its routes from a config"}, and this one does not.`;
  throw new StatecraftError("USAGE", message, `Run: ${rerunCommand(lastScan.records)}`);
}

/** Gives the reason instead, if there is none to compare with. */
export function lastScanIfUsable({ cwd, lastScan }: Pick<Project, "cwd" | "lastScan">): StoredScan | string {
  try {
    return lastScan ?? readLastScan(cwd);
  } catch (error) {
    const isMissing = error instanceof StatecraftError && error.code === "REPORT_NOT_FOUND";
    return isMissing ? "there is no last scan" : "the last scan cannot be read";
  }
}

/** Loads the config, and lays the options over it. */
export async function prepareProject(options: ScanOptions): Promise<Project> {
  const cwd = path.resolve(options.cwd ?? ".");
  const target = readStart(options);
  const baseURL = target?.baseURL ?? checkOption("--base-url", baseURLSchema, options.baseURL);
  const workers = checkOption("--workers", wholeNumber(1, LIMITS.workers), options.workers);
  const isolation = checkOption("--isolation", isolationSchema, options.isolation);
  // No ref has a colon.
  const ref = options.against?.includes(":") ? undefined : checkOption("--against", textSchema, options.against);
  const against = ref === undefined ? checkOption("--against", baseURLSchema, options.against) : undefined;
  const hide = checkOption("--hide", v.array(textSchema), options.hide) ?? [];
  checkOption("--connect", serverURLSchema, options.connect);
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const rerun = (options.failed && "--failed") || (options.keep && "--keep") || (options.causes?.[0] && "--cause");
  if (shard && rerun) throw new StatecraftError("USAGE", `--shard and ${rerun} cannot be combined.`, "Choose one.");
  const defaults = target && { baseURL: target.baseURL, routes: [{ id: "home", path: "/" }] };
  const { config, configFolder, configFile } = await loadConfig(cwd, options.config ?? defaults, defaults);
  const auth =
    options.storageState === undefined
      ? defaultLogin(config.auth, baseURL ?? config.baseURL)
      : { storageState: resolveUserPath(cwd, options.storageState) };
  const base = ref === undefined ? undefined : await findBase(configFolder, ref);
  if (base && !config.webServer?.length) {
    const hint = "Add webServer to the config, with a command that serves the app from a fresh checkout.";
    throw new StatecraftError("USAGE", `To compare with ${ref}, Statecraft has to start the app there.`, hint);
  }
  const replay = options.replay ?? config.replay;
  const project: Project = {
    cwd,
    configFolder,
    isStrict: options.strict,
    start: target?.start,
    against,
    base,
    shard,
    browsing: { headed: options.headed ?? false, trace: options.trace ?? false, connect: options.connect },
    onlyFailed: options.failed ?? false,
    onlyCauses: options.causes ?? [],
    keepsRest: options.keep ?? false,
    origin: {
      args: argsToRepeat(options, configFile),
      configFile,
      isDiscovered: target !== undefined,
      start: target?.start && redactURL(target.start.path),
      filters: describeFilters(filtersOf(options)),
      against: base ? nameBase(base) : against && redactURL(against),
      isReplay: replay || undefined,
      known: readKnown(configFolder),
    },
    config: {
      ...config,
      auth,
      // What is at a URL is found out there.
      isStorybook: config.isStorybook && !target,
      explore: options.explore || config.explore,
      modes: chooseModes(options, config.modes),
      sweep: options.sweep || config.sweep,
      ...(hide.length > 0 && { hide: [...(config.hide ?? []), ...hide] }),
      ...(options.ignoreHTTPSErrors && { context: { ...config.context, ignoreHTTPSErrors: true } }),
      baseURL: baseURL ?? config.baseURL,
      isolation: isolation ?? config.isolation,
      workers: workers ?? config.workers,
      replay,
    },
  };
  const command = (routeId?: string): string => recordCommand(project.origin.args, routeId);
  return project.config.replay
    ? { ...project, recording: new Recording(configFolder, project.config, command) }
    : project;
}
