import type { StatecraftConfig, StatecraftStorybookConfig } from "../../config/types/config.js";
import type { ScanFilters } from "../../report/filters.js";
import type { Execution, Report } from "../../report/schema.js";

export interface ScanProgress {
  completed: number;
  total: number;
  /** The cell that just finished. Absent in the first call, which comes before any has. */
  execution?: Execution;
}

export interface ScanOptions {
  /** Where the config is looked for and `.statecraft/` goes. Defaults to the working directory. */
  cwd?: string;
  /** The path of a config file, or a config itself. */
  config?: string | StatecraftConfig | StatecraftStorybookConfig;
  /** Discover the routes from this page and derive their states, or take the stories of a Storybook. No config is read unless one is given. */
  url?: string;
  maxRoutes?: number;
  /** Find more states by using the pages, as `explore: true` on the config does. */
  explore?: boolean;
  /** Also look between the viewports, as `sweep: true` on the config does. */
  sweep?: boolean;
  /** CSS selectors of what to take out of the pages, on top of the config's `hide`. */
  hide?: string[];
  /** Accept any certificate, as `context.ignoreHTTPSErrors` on the config does. On loopback that needs no option. */
  ignoreHTTPSErrors?: boolean;
  baseURL?: string;
  /** The URL of another deployment of the app, or a git ref. Its pictures are the baselines, and its findings are known. */
  against?: string;
  /** Answer data requests from the recording. It overrides the config's `replay`. */
  replay?: boolean;
  workers?: number;
  /** As the config's key, which it overrides. */
  isolation?: StatecraftConfig["isolation"];
  headed?: boolean;
  /** Turns findings of the level "warn" into failures. */
  strict?: boolean;
  /** Fails the cells with findings that `approve` has not accepted, and no others for their findings. */
  failOnNew?: boolean;
  /** A Playwright storage state file, relative to `cwd`. It replaces the config's `auth`. */
  storageState?: string;
  filters?: ScanFilters;
  /** Capture only the cells that failed in the last scan, and carry the rest over. */
  failed?: boolean;
  /** Capture only the cells whose inputs have changed since the last scan, and carry the rest over. */
  changed?: boolean;
  /** Capture the cells that the filters choose, and carry the rest of the last scan over. */
  keep?: boolean;
  /** Capture only the cells of these causes of the last scan, and carry the rest over. */
  causes?: string[];
  /** Capture one part of the matrix, such as "2/5". */
  shard?: string;
  /** The address of a Playwright server, whose browser is used in place of a local one. */
  connect?: string;
  /** Keep a Playwright trace of each failed cell. Traces hold headers, cookies and bodies. */
  trace?: boolean;
  /** Files to write as well, relative to `cwd`. */
  junit?: string;
  markdown?: string;
  /** The report as one file, with its pictures inside. */
  html?: string;
  /** Stops the scan, which then rejects with the code ABORTED and publishes nothing. */
  signal?: AbortSignal;
  /** Called as cells finish, in any order. */
  onProgress?: (progress: ScanProgress) => void;
  /** Called for each final execution, in matrix order. The scan waits for it. */
  onExecution?: (execution: Execution) => void | Promise<void>;
}

export interface ScanResult {
  report: Report;
  /** Both paths are absolute. */
  jsonPath: string;
  htmlPath: string;
}
