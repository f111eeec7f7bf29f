import { pipeline } from "node:stream/promises";
import { StatecraftError, toStatecraftError } from "../contracts/errors.js";
import { unlessAborted } from "../contracts/time.js";
import { capture } from "./capture/capture.js";
import { normalize } from "./normalize/normalize.js";
import type { ScanOptions, ScanResult } from "./options.js";
import { plan } from "./plan.js";
import { prepareProject } from "./prepare.js";
import { publish } from "./publish/publish.js";
import { Staging } from "./publish/staging.js";
import { render } from "./render/render.js";
import { withRunningApp } from "./running-app.js";

async function runPipeline(options: ScanOptions): Promise<ScanResult> {
  const { signal, filters } = options;
  const startedAt = performance.now();
  const project = await unlessAborted(signal, prepareProject(options));
  // Refuses a wrong filter before any browser or file.
  if (!project.start) plan(project, filters);

  const staging = await Staging.open(project.cwd);
  return withRunningApp(project, options, staging.folders, (discovered, pool) => {
    const matrix = plan(discovered, filters);
    const warnings = (): string[] => [...discovered.warnings, ...pool.warnings];
    return pipeline(
      matrix.cells(),
      capture(pool, signal),
      normalize({ ...options, ...matrix, ...discovered, baseURL: project.config.baseURL, startedAt, warnings }),
      render,
      publish(staging, signal),
    );
  }).finally(() => staging.close());
}

export async function runScan(options: ScanOptions): Promise<ScanResult> {
  try {
    return await runPipeline(options);
  } catch (cause) {
    if (!options.signal?.aborted || (cause instanceof StatecraftError && cause.code === "RECOVERY_FAILED")) {
      throw toStatecraftError(cause);
    }
    throw new StatecraftError("ABORTED", "The scan was stopped.", "The last report is unchanged.", { cause });
  }
}
