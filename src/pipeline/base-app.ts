// Runs the base commit's app. It is served at the app's own address, since its port may be fixed, so the two take turns.
import { existsSync, realpathSync } from "node:fs";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkOut, copyVariables, listUntracked } from "../base/checkout.js";
import { provideDependencies } from "../base/dependencies.js";
import { nameBase, type BaseCommit } from "../base/git.js";
import type { Engine } from "../engine/engine.js";
import { codeFoldersOf, JobRunner } from "../engine/job-runner.js";
import type { Staging } from "../output/staging.js";
import { Recording } from "../recording/recording.js";
import { BASE_FOLDER_PREFIX } from "../report/output-paths.js";
import { redactURL } from "../report/redact.js";
import { acceptsConnections } from "../shared/connections.js";
import { StatecraftError } from "../shared/errors.js";
import { removeFolder } from "../shared/files.js";
import { resolveUserPath } from "../shared/user-paths.js";
import type { Project } from "./input/prepare.js";
import { loginVisit } from "./input/visits.js";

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

export async function withJobs<T>(
  { engine, staging, jobs: own }: BaseRun,
  project: Project,
  work: (jobs: JobRunner) => Promise<T>,
): Promise<T> {
  const jobs = new JobRunner(engine, {
    project,
    ...project.browsing,
    trace: false,
    loginVisit: (auth, login) => loginVisit(project, auth, login),
    staging: {
      artifactsFolder: staging.otherSideFolder,
      otherSideFolder: "",
      noteTemporaryFolder: staging.noteTemporaryFolder.bind(staging),
    },
  });
  try {
    return await work(jobs);
  } finally {
    for (const warning of jobs.warnings) own.warn(`On the base: ${warning}`);
    await jobs.stop();
  }
}

/** `work` gets the project as it is there, and the same with the base's own recording if that is another. Afterwards no server of it runs. */
export async function withBase<T>(
  run: BaseRun,
  work: (moved: Project, older: () => Project | undefined) => Promise<T>,
): Promise<T> {
  const { project, base, staging, jobs, signal } = run;
  await jobs.stopApp();
  await assertPortIsFree(project.config.baseURL);
  const folder = await fs.realpath(await fs.mkdtemp(path.join(os.tmpdir(), BASE_FOLDER_PREFIX)));
  try {
    await staging.noteTemporaryFolder(folder);
    // Under its own name, which some tools show.
    const target = path.join(folder, path.basename(base.root) || "base");
    const moved = await prepareCheckout(run, target);
    const configFolder = path.join(target, path.relative(realpathSync(base.root), realpathSync(project.configFolder)));
    return await work(moved, () => withItsOwnRecording(moved, configFolder));
  } catch (error) {
    if (!(error instanceof StatecraftError && error.code === "WEB_SERVER_FAILED")) throw error;
    const hint = "The base is a fresh checkout with its packages, so webServer.command must also build what it serves.";
    throw new StatecraftError("BASE_FAILED", `The base, ${nameBase(base)}, did not start. ${error.message}`, hint);
  } finally {
    await jobs.stopApp();
    await removeFolder(folder);
    // A server that is still there would be taken for the new code.
    if (!signal?.aborted) await assertPortIsFree(project.config.baseURL);
  }
}
