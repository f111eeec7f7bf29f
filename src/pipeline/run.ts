import { pipeline } from "node:stream/promises";
import { openBaselines } from "../baselines/store.js";
import { Threads } from "../engine/threads.js";
import { Staging } from "../output/staging.js";
import { StatecraftError, toStatecraftError } from "../shared/errors.js";
import { unlessAborted } from "../shared/time.js";
import { capture } from "./capture/capture.js";
import type { ScanOptions } from "./input/options.js";
import { prepareProject, withLastScan } from "./input/prepare.js";
import { normalize } from "./normalize/normalize.js";
import { plan } from "./plan/plan.js";
import { resolveCiFiles } from "./publish/ci-files.js";
import { publish, type Published } from "./publish/publish.js";
import { render } from "./render/render.js";
import { withRunningApp } from "./running-app.js";

async function runPipeline(options: ScanOptions, threads: Threads): Promise<Published> {
  const { signal, filters } = options;
  const startedAt = performance.now();
  const prepared = await unlessAborted(signal, prepareProject(options));
  // Refuses a wrong filter before any browser or file.
  if (!prepared.start) plan(prepared, filters);
  const staging = await Staging.open(prepared.cwd);
  try {
    const ciFiles = await resolveCiFiles(prepared.cwd, options);
    const project = { ...withLastScan(prepared, options), baselines: await openBaselines(prepared.configFolder) };
    return await withRunningApp(project, options, { ...staging.folders, threads }, async (discovered, pool) => {
      const matrix = plan(discovered, filters);
      const warnings = (): string[] => [...discovered.warnings, ...pool.warnings];
      const wallMs = (): number => performance.now() - startedAt;
      if (project.lastScan) await staging.adopt(project.lastScan.folder, matrix.carried, signal);
      return pipeline(
        matrix.cells(),
        capture(pool, signal),
        normalize({ ...options, ...discovered, ...matrix, baseURL: project.config.baseURL, wallMs, warnings }),
        render(ciFiles),
        publish(staging, signal),
      );
    });
  } finally {
    await staging.close();
  }
}

export async function runScan(options: ScanOptions): Promise<Published> {
  // It loads while the config does.
  const threads = new Threads().growTo(1);
  try {
    return await runPipeline(options, threads);
  } catch (cause) {
    if (!options.signal?.aborted || (cause instanceof StatecraftError && cause.code === "RECOVERY_FAILED")) {
      throw toStatecraftError(cause);
    }
    throw new StatecraftError("ABORTED", "The scan was stopped.", "The last report is unchanged.", { cause });
  } finally {
    await threads.close();
  }
}
