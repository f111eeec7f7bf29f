// Reads a recording's folder, which a team commits, and so also merges and edits.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import * as v from "valibot";
import { StatecraftError } from "../../shared/errors.js";
import { LIMITS } from "../../shared/limits.js";
import { entryAt, findUnsafePart } from "../../shared/real-paths.js";
import { listProblems } from "../../shared/schema-problems.js";
import { isJson, layOut } from "../json-values.js";
import { contentOf, type Content, type RecordedPage } from "../model.js";
import { harSchema, pagesIn, type Stored } from "./har.js";

export const RECORDING_FOLDER = "statecraft/recording";
export const SIZE_LIMIT = `${LIMITS.recordingBytes / 2 ** 20} MB`;

function invalid(file: string, problem: string): StatecraftError {
  const hint = "Restore it from git, or delete it and run `statecraft record` again.";
  return new StatecraftError(
    "RECORDING_INVALID",
    `${file} is not a valid part of a recording:\n  ${problem.trim()}`,
    hint,
  );
}

class Reader {
  readonly #folder: string;
  readonly #bodies = new Map<string, Content>();
  #bytes = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  pagesOf(name: string): RecordedPage[] {
    // Only places are reported, never values.
    const schema = v.pipe(v.string(), v.parseJson(undefined, "it is not JSON in UTF-8."), harSchema);
    const text = this.#decode(name, this.#read(name));
    const result = v.safeParse(schema, text, { abortEarly: true, message: ({ expected }) => `expected ${expected}.` });
    if (!result.success) throw invalid(path.join(this.#folder, name), listProblems(result.issues, "the file"));
    const pages = pagesIn(result.output, (stored) => this.#load(stored));
    if (pages.some(({ login }) => login !== undefined && !isJson(login)))
      throw invalid(path.join(this.#folder, name), "its login is not JSON.");
    return pages;
  }

  #load({ text = "", encoding, _file: name, _isIndented }: Stored): Content {
    if (!name) return encoding ? { text: Buffer.from(text, "base64").toString("latin1"), isBinary: true } : { text };
    if (this.#bodies.has(name)) return this.#bodies.get(name) as Content;
    const bytes = this.#read(name);
    const json = _isIndented ? this.#decode(name, bytes) : undefined;
    if (json !== undefined && !isJson(json)) throw invalid(path.join(this.#folder, name), "it is not JSON in UTF-8.");
    const content = json === undefined ? contentOf(bytes) : { text: layOut(json, false) };
    this.#bodies.set(name, content);
    return content;
  }

  #decode(name: string, bytes: Buffer): string {
    if (!isUtf8(bytes)) throw invalid(path.join(this.#folder, name), "it is not UTF-8 text. Save it as that.");
    return new TextDecoder().decode(bytes);
  }

  #read(name: string): Buffer {
    const file = path.join(this.#folder, name);
    const size = entryAt(file)?.size;
    const problem = findUnsafePart(this.#folder, name, "file") ?? (size === undefined ? "it is missing." : undefined);
    if (problem) throw invalid(file, problem);
    if ((this.#bytes += size ?? 0) > LIMITS.recordingBytes)
      throw invalid(file, `with it, the recording is over its limit of ${SIZE_LIMIT}.`);
    const bytes = readFileSync(file);
    if (/^<{7} [^]*^>{7} /m.test(bytes.toString("latin1")))
      throw invalid(file, "it holds the markers of a merge conflict. Take either side, then record that route again.");
    return bytes;
  }
}

/** Gives no page if there is no recording. */
export function readRecording(folder: string): RecordedPage[] {
  if (!entryAt(folder)) return [];
  const reader = new Reader(folder);
  const names = readdirSync(folder).filter((name) => name.endsWith(".har"));
  return names.toSorted().flatMap((name) => reader.pagesOf(name));
}
