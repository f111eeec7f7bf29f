import { pipeline } from "node:stream/promises";
import { StatecraftError, toStatecraftError } from "../contracts/errors.js";
import { unlessAborted } from "../contracts/time.js";
import { capture } from "./capture/capture.js";
import { CapturePool } from "./capture/pool.js";
import { normalize } from "./normalize/normalize.js";
import type { ScanOptions, ScanResult } from "./options.js";
import { plan } from "./plan.js";
import { prepareProject } from "./prepare.js";
import { publish } from "./publish/publish.js";
import { Staging } from "./publish/staging.js";
import { render } from "./render/render.js";
import { WebServers } from "./web-server/web-servers.js";

async function runPipeline(options: ScanOptions): Promise<ScanResult> {
  const { signal } = options;
  const startedAt = performance.now();
  const project = await unlessAborted(signal, prepareProject(options));
  const matrix = plan(project, options.filters);

  const staging = await Staging.open(project.cwd);
  const servers = new WebServers(project);
  const pool = new CapturePool({ ...project, ...staging.folders, ...matrix, headed: options.headed });
  try {
    await unlessAborted(signal, servers.start());
    return await pipeline(
      matrix.cells(),
      capture(pool, signal),
      normalize({ ...options, ...matrix, baseURL: project.config.baseURL, startedAt, warnings: pool.warnings }),
      render,
      publish(staging, signal),
    );
  } finally {
    await Promise.all([servers.close(), pool.close().finally(() => staging.close())]);
  }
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
