// From a place in what the browser runs to the line that someone wrote.
import { AnyMap, isIgnored, originalPositionFor, sourceContentFor, type TraceMap } from "@jridgewell/trace-mapping";
import type { Source } from "../../src/report/schema.js";
import type { CodeFile } from "../driver/code.js";
import { readOwn } from "../network/own-reads.js";
import type { Session } from "../session/session.js";
import { isLibrary, lineAt, sameText, type ProjectFiles } from "./project-files.js";

const MAP_TIMEOUT_MS = 6000;
const MAX_MAP_BYTES = 128 * 1024 * 1024;
const MAX_FRAMES = 30;

/** What a place turned out to be. Where that is unknown, no other place may stand in for it. */
export type Traced = Source | "library" | undefined;

export interface StackFrame {
  url: string;
  /** Both from 1. */
  line: number;
  column: number;
}

export function parseStack(stack: string): StackFrame[] {
  return stack
    .split("\n")
    .flatMap((text) => {
      const [, url, line, column] =
        /^\s*at (?:async )?(?:[^/]*? \()?([a-z][\w+-]*:\/\/.*):(\d+):(\d+)\)?$/.exec(text) ?? [];
      return url ? { url, line: Number(line), column: Number(column) } : [];
    })
    .slice(0, MAX_FRAMES);
}

export class SourceMaps {
  readonly files: ProjectFiles;
  readonly #session: Session;
  readonly #maps = new Map<CodeFile, Promise<TraceMap | undefined>>();

  constructor(session: Session, files: ProjectFiles) {
    [this.#session, this.files] = [session, files];
  }

  async findScript(isWanted: (script: CodeFile) => boolean): Promise<CodeFile | undefined> {
    return (await this.#session.driver.code.scripts()).findLast(isWanted);
  }

  async ofFrame({ url, line, column }: StackFrame): Promise<Traced> {
    if (isLibrary(url)) return "library";
    const script = await this.findScript((each) => each.url === url && each.startLine < line);
    if (!script)
      return URL.canParse(url) && new URL(url).origin !== new URL(this.#session.page.url()).origin
        ? "library"
        : undefined;
    return this.ofPlace(script, line - 1 - script.startLine, column - 1);
  }

  /** Line and column count from 0, and from the start of an inline file. */
  async ofPlace(code: CodeFile, line: number, column: number): Promise<Traced> {
    const loading = this.#maps.get(code) ?? this.#load(code).catch(() => undefined);
    this.#maps.set(code, loading);
    const map = await loading;
    if (!map) return this.#asServed(code, line);
    const place = originalPositionFor(map, { line: line + 1, column });
    if (place.source === null) return undefined;
    const found = !isIgnored(map, place.source) && this.files.find(place.source, sourceContentFor(map, place.source));
    return found ? { file: found.file, line: place.line } : "library";
  }

  async #asServed(code: CodeFile, line: number): Promise<Traced> {
    if (!code.url.startsWith("http")) return undefined;
    const served = (await code.readText()).replaceAll("\r\n", "\n");
    const startIn = (text: string): number => text.replaceAll("\r\n", "\n").indexOf(served);
    const found = this.files.findServed(code.url, (text) =>
      code.isInline ? startIn(text) >= 0 : sameText(text, served),
    );
    if (found?.text === undefined) return undefined;
    const start = code.isInline ? lineAt(found.text.replaceAll("\r\n", "\n"), startIn(found.text)) : 1;
    return { file: found.file, line: start + line };
  }

  /** Only the app is asked for a map, whatever address a script names. */
  async #load({ url, sourceMapURL }: CodeFile): Promise<TraceMap | undefined> {
    if (!sourceMapURL) return undefined;
    const base = url.startsWith("http") ? url : this.#session.page.url();
    if (sourceMapURL.startsWith("data:"))
      return new AnyMap(await (await fetch(sourceMapURL)).text(), url.startsWith("http") ? url : undefined);
    const address = new URL(sourceMapURL, base);
    if (address.origin !== new URL(this.#session.page.url()).origin) return undefined;
    const { driver, network } = this.#session;
    const answer = await readOwn(driver, network.log, address.href, {
      timeoutMs: MAP_TIMEOUT_MS,
      maxBytes: MAX_MAP_BYTES,
    });
    return new AnyMap(new TextDecoder().decode(answer.body), address.href);
  }
}
