import fs from "node:fs/promises";
import path from "node:path";
import {
  ARTIFACTS_FOLDER,
  HTML_REPORT,
  JSON_REPORT,
  OUTPUT_FOLDER,
  RECORDS,
  TEMPORARY_FOLDER_LIST,
} from "../report/output-paths.js";
import type { CellRecord } from "../report/records.js";
import type { RenderedReport } from "../report/rendered.js";
import { outputError } from "../shared/errors.js";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../shared/files.js";
import { acquireLock, type Lock } from "./lock.js";
import {
  assertSafeOutput,
  carryOverUserArtifacts,
  createOutputFolder,
  findUserArtifacts,
  writeSignpost,
} from "./output-folder.js";
import { recover, sweepTemporaryFolders } from "./recover.js";
import { adoptArtifacts, dropUnusedArtifacts } from "./staged-artifacts.js";
import { stagedPath, swapIn } from "./swap.js";

/** The locked folder in which a scan builds its whole set before any of it is visible. */
export class Staging {
  readonly cwd: string;
  readonly artifactsFolder: string;
  /** For the pictures of another deployment, which are never published. */
  readonly otherSideFolder: string;
  readonly #lock: Lock;
  #committing: Promise<void> | undefined;

  private constructor(cwd: string, lock: Lock) {
    this.cwd = cwd;
    this.#lock = lock;
    this.artifactsFolder = stagedPath(lock.folder, "new", ARTIFACTS_FOLDER);
    this.otherSideFolder = path.join(lock.folder, "other-side");
  }

  static async open(cwd: string): Promise<Staging> {
    let staging: Staging | undefined;
    try {
      await createOutputFolder(cwd);
      const lock = await acquireLock(path.join(cwd, OUTPUT_FOLDER));
      staging = new Staging(cwd, lock);
      for (const abandoned of lock.abandoned) {
        await sweepTemporaryFolders(abandoned).catch(() => {});
        await recover(cwd, abandoned);
      }
      // Refuses an unsafe path now, rather than after a long capture.
      await findUserArtifacts(cwd);
      await fs.mkdir(staging.artifactsFolder, PRIVATE_FOLDER);
      return staging;
    } catch (error) {
      await staging?.close();
      throw outputError(path.join(cwd, OUTPUT_FOLDER), error);
    }
  }

  /** Lists a folder that the next scan should remove if this one is killed. */
  async noteTemporaryFolder(folder: string): Promise<void> {
    await fs.appendFile(path.join(this.#lock.folder, TEMPORARY_FOLDER_LIST), `${folder}\n`).catch(() => {});
  }

  /** Takes over the files of cells that another scan captured into `folder`. */
  adopt(folder: string, cells: CellRecord[], signal: AbortSignal | undefined): Promise<void> {
    return adoptArtifacts(this.artifactsFolder, folder, cells, signal);
  }

  commit(rendered: RenderedReport, signal: AbortSignal | undefined): Promise<void> {
    this.#committing = this.#stageAndSwap(rendered, signal).catch((error: unknown) => {
      throw outputError(path.join(this.cwd, OUTPUT_FOLDER), error);
    });
    return this.#committing;
  }

  /** Restores the old set if a publication broke off, then removes the folder and frees the lock. */
  async close(): Promise<void> {
    await this.#committing?.catch(() => {});
    await recover(this.cwd, this.#lock.folder).finally(() => this.#lock.release());
  }

  async #stageAndSwap({ report, records, json, html }: RenderedReport, signal: AbortSignal | undefined): Promise<void> {
    const { folder } = this.#lock;
    signal?.throwIfAborted();
    assertSafeOutput(this.cwd);
    await fs.writeFile(stagedPath(folder, "new", JSON_REPORT), json, PRIVATE_FILE);
    await fs.writeFile(stagedPath(folder, "new", HTML_REPORT), html, PRIVATE_FILE);
    await fs.writeFile(stagedPath(folder, "new", RECORDS), JSON.stringify(records), PRIVATE_FILE);
    await dropUnusedArtifacts(this.artifactsFolder, report);
    await carryOverUserArtifacts(this.cwd, this.artifactsFolder);
    await swapIn(this.cwd, folder, signal);
    // The report is published by now, and is whole without it.
    await writeSignpost(this.cwd).catch(() => {});
  }
}
