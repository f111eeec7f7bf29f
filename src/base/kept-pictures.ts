// What a base commit showed, kept for the next comparison with it.
import fs from "node:fs/promises";
import path from "node:path";
import { OUTPUT_FOLDER } from "../report/output-paths.js";
import type { CellRecord, Explored } from "../report/records.js";
import { outputError, StatecraftError } from "../shared/errors.js";
import { PRIVATE_FOLDER, removeFolder, renameWithRetries } from "../shared/files.js";
import { entryAt, findUnsafePart } from "../shared/real-paths.js";

const FOLDER = `${OUTPUT_FOLDER}/base`;
/** For a few branches at a time. */
const KEPT_COMMITS = 3;

/** All that a comparison needs of one cell, without secrets. */
export interface BaseCell {
  /** Of all that the cell was made from. Absent if another visit might show something else. */
  makings: string | undefined;
  /** Whether its picture can be compared, the base has no such cell, or nothing is known. */
  kind: "baseline" | "lacks" | "fails";
  /** What went wrong, if anything did. */
  reason: string | undefined;
  /** Set if the page went elsewhere. */
  leftFor?: string | undefined;
  record: CellRecord;
}

/** What discovery found on the base. A state is such as "orders/empty". */
export interface Survey {
  explored: Explored;
  states: string[];
}

/** What cannot be read is only seen again. */
function readKept<T>(file: string): Promise<T | undefined> {
  return fs
    .readFile(file, "utf8")
    .then((text) => JSON.parse(text) as T)
    .catch(() => undefined);
}

export class KeptPictures {
  readonly folder: string;

  private constructor(folder: string) {
    this.folder = folder;
  }

  /** Call it under the scan's lock. */
  static async open(cwd: string, commit: string): Promise<KeptPictures> {
    const problem = findUnsafePart(cwd, `${FOLDER}/${commit}`, "folder");
    if (problem) throw new StatecraftError("OUTPUT_UNSAFE", problem, "Remove or move it, and scan again.");
    const parent = path.join(cwd, FOLDER);
    const folder = path.join(parent, commit);
    try {
      await fs.mkdir(folder, PRIVATE_FOLDER);
      await fs.utimes(folder, new Date(), new Date());
      const others = (await fs.readdir(parent)).filter((name) => name !== commit && /^[\da-f]{40,}$/.test(name));
      const usedAt = (name: string): number => entryAt(path.join(parent, name))?.mtimeMs ?? 0;
      for (const name of others.toSorted((a, b) => usedAt(b) - usedAt(a)).slice(KEPT_COMMITS - 1))
        await removeFolder(path.join(parent, name));
    } catch (error) {
      throw outputError(folder, error);
    }
    return new KeptPictures(folder);
  }

  /** `picture` is as a scan names it. */
  async read(picture: string): Promise<BaseCell | undefined> {
    const file = path.join(this.folder, picture);
    const cell = await readKept<BaseCell>(`${file}.json`);
    return cell?.record && (cell.kind !== "baseline" || entryAt(file)?.isFile()) ? cell : undefined;
  }

  /** `key` is a digest of all that discovery depends on. */
  async readSurvey(key: string): Promise<Survey | undefined> {
    const kept = await readKept<Survey & { key: string }>(path.join(this.folder, "survey.json"));
    return kept?.key === key ? kept : undefined;
  }

  async writeSurvey(key: string, survey: Survey): Promise<void> {
    const file = path.join(this.folder, "survey.json");
    await fs
      .writeFile(file, JSON.stringify({ key, ...survey }), { mode: 0o600 })
      .catch((error: unknown) => Promise.reject(outputError(file, error)));
  }

  /** `taken` is where the picture is now, if there is one. */
  async write(picture: string, cell: BaseCell, taken: string): Promise<void> {
    const file = path.join(this.folder, picture);
    try {
      await fs.mkdir(path.dirname(file), PRIVATE_FOLDER);
      await fs.rm(`${file}.json`, { force: true });
      if (entryAt(taken)) await renameWithRetries(taken, file);
      await fs.writeFile(`${file}.json`, JSON.stringify(cell), { mode: 0o600 });
    } catch (error) {
      throw outputError(file, error);
    }
  }
}
