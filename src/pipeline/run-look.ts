// One cell, pictured and checked. Nothing is compared or published, so the last report stays.
import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Engine } from "../engine/engine.js";
import { JobRunner } from "../engine/job-runner.js";
import { Staging } from "../output/staging.js";
import { artifactFile } from "../report/artifacts.js";
import type { Execution } from "../report/schema.js";
import { StatecraftError } from "../shared/errors.js";
import { unlessAborted } from "../shared/time.js";
import { FollowUps } from "./capture/follow-ups.js";
import { captureUntilSure } from "./capture/second-visits.js";
import { discover } from "./discover/discover.js";
import { assertBrowsers } from "./input/browsers.js";
import { withOneCell, type WantedCell } from "./input/one-cell.js";
import type { ScanOptions } from "./input/options.js";
import { prepareProject } from "./input/prepare.js";
import { loginVisit } from "./input/visits.js";
import { withCrossFindings } from "./normalize/findings.js";
import { toRecord } from "./normalize/execution.js";
import { Siblings } from "./normalize/siblings.js";
import { checkAhead } from "./plan/filter.js";
import { plan } from "./plan/plan.js";

export interface Looked {
  execution: Execution;
  picture: Buffer | undefined;
}

export async function runLook(engine: Engine, options: ScanOptions, wanted: WantedCell): Promise<Looked> {
  const { signal } = options;
  const prepared = await unlessAborted(signal, prepareProject(options));
  const { config, filters } = withOneCell(prepared.config, wanted);
  const project = { ...prepared, config, start: undefined };
  checkAhead(project, filters);
  assertBrowsers(project, filters);
  const staging = await Staging.open(project.cwd);
  const jobs = new JobRunner(engine, {
    project,
    ...project.browsing,
    loginVisit: (auth, login) => loginVisit(project, auth, login),
    staging,
  });
  async function look(): Promise<Looked> {
    await jobs.start(Infinity);
    const [cell] = plan(await discover(project, jobs, Infinity, filters), filters).cells();
    if (!cell) throw new Error("The plan has no cell.");
    await jobs.signIn(cell.auth);
    const captured = await captureUntilSure(new FollowUps(jobs, config.baseURL).asRunner().run, cell);
    if (captured.result.cannotRun)
      throw new StatecraftError("NO_CELLS", captured.result.cannotRun, "Choose another mode.");
    const record = toRecord(captured);
    const execution = withCrossFindings(record, new Siblings().compare(record));
    return {
      execution,
      picture: execution.screenshotPath
        ? await readFile(path.join(staging.artifactsFolder, artifactFile(cell)))
        : undefined,
    };
  }
  try {
    return await unlessAborted(signal, look());
  } finally {
    await jobs.stop().finally(() => staging.close());
  }
}
