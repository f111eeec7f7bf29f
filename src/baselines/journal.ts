// What one approval has changed in a project, so that it can be taken back.
import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { replaceFile } from "./lists.js";
import { MANIFEST } from "./manifest.js";
import { Pictures } from "./pictures.js";
import { changeBaselines, withBaselinesLocked } from "./store.js";

async function read(file: string): Promise<Buffer | undefined> {
  return entryAt(file)?.isFile() ? fs.readFile(file) : undefined;
}

async function digestOf(file: string): Promise<string | undefined> {
  const content = await read(file);
  return content && createHash("sha256").update(content).digest("hex");
}

export class Journal {
  #configFolder: string | undefined;
  /** By absolute path. A file that was not there has no content. */
  readonly #before = new Map<string, Buffer | undefined>();
  readonly #after = new Map<string, string | undefined>();

  /** Call it before the file changes. */
  async note(file: string): Promise<void> {
    if (!this.#before.has(file)) this.#before.set(file, await read(file));
  }

  async close(configFolder: string): Promise<void> {
    this.#configFolder = configFolder;
    for (const file of this.#before.keys()) this.#after.set(file, await digestOf(file));
  }

  async undo(): Promise<void> {
    const configFolder = this.#configFolder;
    if (configFolder === undefined) return;
    await withBaselinesLocked(configFolder, async ({ folder, manifest }) => {
      for (const [file, digest] of this.#after) {
        if ((await digestOf(file)) === digest) continue;
        const message = `${file} has changed since, so nothing was undone.`;
        throw new StatecraftError("USAGE", message, "Restore the files under statecraft/ with git.");
      }
      const files = [...this.#before];
      const isBaseline = (file: string): boolean => file.startsWith(folder + path.sep);
      const pictures = files.filter(([file]) => isBaseline(file));
      if (pictures.length > 0)
        await changeBaselines(configFolder, async (copy) => {
          const restored = new Pictures(copy, manifest);
          for (const [file, content] of pictures) await restored.write(path.relative(folder, file), content);
        });
      if (!entryAt(path.join(folder, MANIFEST))) await fs.rmdir(folder).catch(() => {});
      for (const [file, content] of files.filter(([each]) => !isBaseline(each)))
        await (content ? replaceFile(file, content) : fs.rm(file, { force: true }));
    });
  }
}
