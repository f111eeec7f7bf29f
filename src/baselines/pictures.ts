// Changes to the pictures in a copy of the baselines' folder, with their texts and their entries in the manifest.
import fs from "node:fs/promises";
import path from "node:path";
import { formatTexts, parseTexts, textsFileOf, unpackTexts } from "../report/picture-texts.js";
import { entryAt } from "../shared/real-paths.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { partsOf, renamedPicture } from "./layout.js";
import type { Manifest } from "./manifest.js";
import { assertRealPath } from "./store.js";

export type Outcome = "new" | "changed" | "unchanged";

export class Pictures {
  readonly #folder: string;
  readonly #manifest: Manifest;
  readonly #beforeWrite: (file: string) => Promise<void>;

  constructor(folder: string, manifest: Manifest, beforeWrite = async (_file: string): Promise<void> => {}) {
    [this.#folder, this.#manifest, this.#beforeWrite] = [folder, manifest, beforeWrite];
  }

  /** `texts` are packed. Those of an unchanged picture stay as they are, and those of an older one must not. */
  async store(file: string, picture: Buffer, texts: string | undefined): Promise<Outcome> {
    const before = await this.read(file);
    const isUnchanged = before?.equals(picture) ?? false;
    if (!isUnchanged) await this.write(file, picture);
    if (!isUnchanged || !entryAt(path.join(this.#folder, textsFileOf(file))))
      await this.write(textsFileOf(file), texts && formatTexts(unpackTexts(texts)));
    return isUnchanged ? "unchanged" : before ? "changed" : "new";
  }

  async remove(file: string): Promise<void> {
    assertRealPath(this.#folder, file, "file");
    for (const each of [file, textsFileOf(file)]) await this.write(each, undefined);
    this.#manifest.delete(file);
  }

  /** Moves a picture of version 1 into its platform's folder, and one of a renamed route to its new id. */
  async migrate(file: string, fallbackPlatform: string, renamed: Record<string, string> | undefined): Promise<void> {
    const entry = this.#manifest.get(file);
    const target = `${partsOf(file).platform ?? entry?.platform ?? fallbackPlatform}/${renamedPicture(file, renamed)}`;
    if (target === file) return;
    if (!entryAt(path.join(this.#folder, target))) {
      const stored = await this.read(textsFileOf(file));
      const texts = stored && parseTexts(stored);
      await this.write(target, await this.read(file));
      await this.write(textsFileOf(target), texts ? formatTexts(texts) : stored);
      if (entry) this.#manifest.set(target, entry);
    }
    await this.remove(file);
  }

  async read(file: string): Promise<Buffer | undefined> {
    assertRealPath(this.#folder, file, "file");
    return entryAt(path.join(this.#folder, file)) && fs.readFile(path.join(this.#folder, file));
  }

  /** Without content, it removes the file. */
  async write(file: string, content: Buffer | string | undefined): Promise<void> {
    const target = path.join(this.#folder, file);
    await this.#beforeWrite(file);
    assertRealPath(this.#folder, withForwardSlashes(path.dirname(file)), "folder");
    await fs.rm(target, { force: true });
    if (content === undefined) return this.#removeEmptyParents(file);
    assertRealPath(this.#folder, file, "file");
    await fs.mkdir(path.dirname(target), { recursive: true });
    await fs.writeFile(target, content, { flush: true });
  }

  async #removeEmptyParents(file: string): Promise<void> {
    // Each fails unless it is empty.
    for (let parent = path.dirname(file); parent !== "."; parent = path.dirname(parent))
      await fs.rmdir(path.join(this.#folder, parent)).catch(() => {});
  }
}
