// `--against` a git ref. The base is served at the app's own address, since its port may be fixed, so it goes first and alone.
import { existsSync, realpathSync } from "node:fs";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkOut, copyVariables, listUntracked } from "../base/checkout.js";
import { provideDependencies } from "../base/dependencies.js";
import type { BaseCommit } from "../base/git.js";
import { KeptPictures, type BaseCell } from "../base/kept-pictures.js";
import type { Engine } from "../engine/engine.js";
import { codeFoldersOf, JobRunner } from "../engine/job-runner.js";
import { dayAt } from "../inputs/day.js";
import { MakingsReader } from "../inputs/makings.js";
import type { Staging } from "../output/staging.js";
import type { Cell } from "../protocol/cell.js";
import type { CapturedCell } from "../protocol/jobs.js";
import { Recording } from "../recording/recording.js";
import { artifactFile } from "../report/artifacts.js";
import { BASE_FOLDER_PREFIX } from "../report/output-paths.js";
import { redactText, redactURL } from "../report/redact.js";
import { acceptsConnections } from "../shared/connections.js";
import { digest } from "../shared/digest.js";
import { StatecraftError } from "../shared/errors.js";
import { removeFolder } from "../shared/files.js";
import { plural } from "../shared/plural.js";
import { stableText } from "../shared/stable-text.js";
import { unlessAborted } from "../shared/time.js";
import { resolveUserPath } from "../shared/user-paths.js";
import { capture } from "./capture/capture.js";
import { FollowUps } from "./capture/follow-ups.js";
import { hasLeft, judgeOtherSide, withNeededChecks } from "./capture/other-side/judge.js";
import type { Project } from "./input/prepare.js";
import { loginVisit } from "./input/visits.js";
import { toRecord } from "./normalize/execution.js";
import { withoutTypedText } from "./normalize/typed-text.js";

/** For a server that was just ended to let go of its port. */
const PORT_PATIENCE_MS = 1000;

export interface BaseRun {
  engine: Engine;
  project: Project;
  base: BaseCommit;
  staging: Staging;
  /** The scan's own. */
  jobs: JobRunner;
  signal: AbortSignal | undefined;
  onNote: (text: string) => void;
}

/** The same config, with its servers in the checkout. Its hooks, mocks and logins stay the working tree's. */
function inCheckout(project: Project, root: string, target: string): Project {
  const configFolder = realpathSync(project.configFolder);
  const move = (text: string): string => text.replaceAll(root + path.sep, target + path.sep);
  const webServer = project.config.webServer?.map((server) => ({
    ...server,
    command: move(server.command),
    cwd: move(resolveUserPath(configFolder, server.cwd ?? ".") + path.sep),
    env: Object.fromEntries(
      // `npx` puts the working tree's programs on the PATH.
      Object.entries({
        ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /^path$/i.test(name))),
        ...server.env,
      }).map(([name, value = ""]) => [name, move(value)]),
    ),
  }));
  return {
    ...project,
    config: { ...project.config, webServer },
    codeFolders: codeFoldersOf({ ...project, configFolder }).map((folder) => move(folder + path.sep)),
  };
}

async function assertPortIsFree(baseURL: string): Promise<void> {
  for (const until = performance.now() + PORT_PATIENCE_MS; await acceptsConnections(baseURL); await sleep(50))
    if (performance.now() > until)
      throw new StatecraftError(
        "BASE_FAILED",
        `The base has to be served at ${redactURL(baseURL)} , where a server that Statecraft did not start is running.`,
        "Stop it, and scan again. Statecraft starts both sides with the config's webServer.",
      );
}

/** Without a recording, data from a server may be other data by the next scan. */
function isRepeatable({ result: { inputs = [undefined], failures } }: CapturedCell, isReplay: boolean): boolean {
  const isClosed = inputs.every(
    (each) => each?.doubts.length === 0 && each.reads.every((read) => read?.kind !== "data") && !each.interception,
  );
  return isReplay
    ? failures.every(({ code }) => /^(PAGE_ERROR|MOCK_UNUSED|STEP_FAILED|NOT_RECORDED)$/.test(code))
    : isClosed;
}

class Base {
  readonly #run: BaseRun;
  readonly #kept: KeptPictures;
  readonly #makings = new Map<number, string>();

  constructor(run: BaseRun, kept: KeptPictures) {
    [this.#run, this.#kept] = [run, kept];
  }

  async findMissing(cells: Iterable<Cell>): Promise<Cell[]> {
    const { project, jobs } = this.#run;
    const reader = new MakingsReader(project);
    const machine = { browser: await jobs.describeBrowser(), fonts: await jobs.describeFonts() };
    const missing: Cell[] = [];
    for (const own of cells) {
      // How the new code looks is nothing to the base.
      const cell = withNeededChecks({ ...own, realScreens: {}, probeFailure: undefined, isBase: true });
      const time = project.recording?.digest ?? dayAt(Date.now(), cell.context.timezoneId);
      const makings = digest(stableText([reader.of({ ...cell, against: undefined }, machine), time]));
      this.#makings.set(cell.index, makings);
      if ((await this.#kept.read(artifactFile(cell)))?.makings !== makings)
        missing.push({ ...cell, realScreens: own.realScreens });
    }
    return missing;
  }

  /** Gives those that gave no baseline. With `isSecondTry`, only a better outcome is kept. */
  async capture(project: Project, cells: Cell[], isSecondTry: boolean): Promise<Cell[]> {
    const { engine, staging, signal, jobs: own } = this.#run;
    const folders = {
      artifactsFolder: staging.otherSideFolder,
      otherSideFolder: "",
      noteTemporaryFolder: staging.noteTemporaryFolder.bind(staging),
    };
    const jobs = new JobRunner(engine, {
      project,
      ...project.browsing,
      trace: false,
      loginVisit: (auth, login) => loginVisit(project, auth, login),
      staging: folders,
    });
    const failed: Cell[] = [];
    try {
      await unlessAborted(signal, jobs.start(cells.length));
      const followUps = new FollowUps(jobs, project.config.baseURL);
      const runner = {
        workers: jobs.workers,
        run: followUps.capture.bind(followUps),
        close: async (): Promise<void> => {},
      };
      for await (const captured of capture(runner, signal)(cells)) {
        const { cell } = captured;
        const seen = this.#describe(captured);
        if (seen.standing.kind !== "baseline") failed.push(cell);
        if (!isSecondTry || seen.standing.kind === "baseline")
          await this.#kept.write(artifactFile(cell), seen, path.join(staging.otherSideFolder, artifactFile(cell)));
      }
      for (const warning of jobs.warnings) own.warn(`On the base: ${warning}`);
      return failed;
    } finally {
      await jobs.stop();
    }
  }

  #describe(captured: CapturedCell): BaseCell {
    const { cell, result } = withoutTypedText(captured);
    const standing = judgeOtherSide(cell, result);
    const record = toRecord(captured);
    return {
      makings: isRepeatable(captured, this.#run.project.recording !== undefined)
        ? this.#makings.get(cell.index)
        : undefined,
      standing: "reason" in standing ? { ...standing, reason: redactText(standing.reason) } : standing,
      leftFor: hasLeft(cell, result) ? record.execution.url : undefined,
      texts: record.traits.texts,
      record,
    };
  }
}

async function prepareCheckout({ project, base, signal, onNote }: BaseRun, target: string): Promise<Project> {
  const root = await fs.realpath(base.root);
  await checkOut(root, base.commit, target, signal);
  const moved = inCheckout(project, root, target);
  const folders = (moved.config.webServer ?? [])
    .map(({ cwd = "" }) => path.relative(target, cwd) || ".")
    .filter((folder) => !folder.startsWith(".."));
  const absent = folders.find((folder) => !existsSync(path.join(target, folder)));
  if (absent)
    throw new StatecraftError(
      "BASE_FAILED",
      `The base has no folder ${absent}, in which the web server runs.`,
      "Scan without --against until the app is on that branch.",
    );
  const untracked = await listUntracked(root);
  await copyVariables(root, target, untracked);
  const installed = untracked
    .filter((name) => path.basename(name) === "node_modules")
    .map((name) => path.normalize(name));
  await provideDependencies({ root, target, signal, onNote }, folders, installed);
  return moved;
}

/** A change to the API comes with a new recording, which the old code may not understand. */
function withItsOwnRecording(moved: Project, folder: string): Project | undefined {
  try {
    const recording = moved.recording && new Recording(folder, moved.config, () => "statecraft record");
    return recording && recording.digest !== moved.recording?.digest ? { ...moved, recording } : undefined;
  } catch {
    // It has none.
    return undefined;
  }
}

/** Afterwards the base has been seen for each of the cells, and no server of it is running. */
export async function captureBase(run: BaseRun, cells: Iterable<Cell>): Promise<KeptPictures> {
  const { project, base, staging, jobs, signal, onNote } = run;
  const kept = await KeptPictures.open(project.cwd, base.commit);
  const side = new Base(run, kept);
  const missing = await unlessAborted(signal, side.findMissing(cells));
  const name = `${base.ref} at ${base.commit.slice(0, 7)}`;
  onNote(
    missing.length === 0
      ? `The pictures of ${name} are kept from an earlier scan.`
      : `Capturing ${plural(missing.length, "cell")} of ${name} first…`,
  );
  if (missing.length === 0) return kept;
  await jobs.stopApp();
  await assertPortIsFree(project.config.baseURL);
  const folder = await fs.realpath(await fs.mkdtemp(path.join(os.tmpdir(), BASE_FOLDER_PREFIX)));
  try {
    await staging.noteTemporaryFolder(folder);
    // Under its own name, which some tools show.
    const target = path.join(folder, path.basename(base.root) || "base");
    const moved = await prepareCheckout(run, target);
    const failed = await side.capture(moved, missing, false);
    const older =
      failed.length > 0 &&
      withItsOwnRecording(
        moved,
        path.join(target, path.relative(await fs.realpath(base.root), await fs.realpath(project.configFolder))),
      );
    if (older) await side.capture(older, failed, true);
    return kept;
  } catch (error) {
    if (!(error instanceof StatecraftError && error.code === "WEB_SERVER_FAILED")) throw error;
    const hint = "The base is a fresh checkout with its packages, so webServer.command must also build what it serves.";
    throw new StatecraftError("BASE_FAILED", `The base, ${name}, did not start. ${error.message}`, hint);
  } finally {
    await jobs.stopApp();
    await removeFolder(folder);
    // A server that is still there would be taken for the new code.
    if (!signal?.aborted) await assertPortIsFree(project.config.baseURL);
  }
}
