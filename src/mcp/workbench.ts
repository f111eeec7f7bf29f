// One warm engine, on which the tools take turns.
import { readFileSync } from "node:fs";
import PQueue from "p-queue";
import { Engine } from "../engine/engine.js";
import { readLastScan, storedFile } from "../output/stored-scan.js";
import type { WantedCell } from "../pipeline/input/one-cell.js";
import type { ScanOptions } from "../pipeline/input/options.js";
import { runLook } from "../pipeline/run-look.js";
import { runOnEngine } from "../pipeline/run.js";
import { chooseCauses } from "../report/filters.js";
import { isLoopback } from "../shared/certificates.js";
import { StatecraftError } from "../shared/errors.js";
import { drawOutlines } from "../shared/outlines.js";
import { decodePicture } from "../shared/pictures.js";
import { originOf } from "../shared/urls.js";
import { compareCauses } from "../watch/cause-news.js";
import { describeCause, describeLook, describeNews, describeScan, type Answer } from "./answers.js";
import { toImage, type Image } from "./images.js";

export type Call = Pick<ScanOptions, "signal" | "onProgress">;
export type Reply = [answer: Answer, image?: Image | undefined];

export class Workbench {
  readonly #engine = new Engine();
  readonly #turns = new PQueue({ concurrency: 1 });
  /** From the command line. */
  readonly #given: ScanOptions & { cwd: string };
  /** Those of the last scan, which `verify` repeats. */
  #last: ScanOptions;

  constructor(given: ScanOptions & { cwd: string }) {
    this.#last = this.#given = given;
  }

  /** A call that is cancelled keeps its turn until it has cleaned up. */
  inTurn(work: () => Reply | Promise<Reply>, signal: AbortSignal): Promise<Reply> {
    return this.#turns.add(async () => (signal.throwIfAborted(), work()));
  }

  async close(): Promise<void> {
    await Promise.all([this.#engine.close(), this.#turns.onIdle()]);
  }

  async scan({ url, filters, explore }: Pick<ScanOptions, "url" | "filters" | "explore">, call: Call): Promise<Reply> {
    const options = { ...this.#optionsFor(url, this.#given), filters, explore };
    const scan = await runOnEngine(this.#engine, { ...options, ...call });
    this.#last = options;
    return [describeScan(scan)];
  }

  listCauses(offset: number): Reply {
    return [describeScan(readLastScan(this.#given.cwd), offset)];
  }

  async look(wanted: WantedCell, url: string | undefined, call: Call): Promise<Reply> {
    const options = { ...this.#optionsFor(url, this.#last), filters: undefined, explore: false, ...call };
    const { execution, picture: png } = await runLook(this.#engine, options, wanted);
    if (!png) return [describeLook(execution, undefined)];
    const picture = decodePicture(png);
    drawOutlines(
      picture,
      execution.findings.flatMap(({ box }) => box ?? []),
      execution.viewport.width,
    );
    const { image, shownHeight } = toImage(picture, execution.viewport.width);
    return [describeLook(execution, shownHeight), image];
  }

  cause(id: string): Reply {
    const scan = readLastScan(this.#given.cwd);
    const [{ cause } = {}] = chooseCauses(
      (scan.report.causes ?? []).map((each) => ({ cause: each })),
      [id],
    );
    if (!cause) throw new Error("The cause has gone.");
    const crop = cause.cropPath ? decodePicture(readFileSync(storedFile(scan.folder, cause.cropPath))) : undefined;
    return [describeCause(cause, scan), crop && toImage(crop).image];
  }

  async verify(call: Call): Promise<Reply> {
    const before = readLastScan(this.#given.cwd);
    if (before.records.isDiscovered !== (this.#last.url !== undefined))
      throw new StatecraftError(
        "USAGE",
        "The last report is of another kind of scan than this server has made.",
        "Call scan first.",
      );
    let startsApp = false;
    const scanChanges = (): ReturnType<typeof runOnEngine> =>
      runOnEngine(this.#engine, {
        ...this.#last,
        ...call,
        changed: true,
        onPrepared: ({ config }) => (startsApp = Boolean(config.webServer)),
      });
    let after = await scanChanges();
    // A server that builds the app once, as it starts, still has the old code.
    if (startsApp && after.recaptures?.reasons.size === 0) after = await this.#engine.stopServers().then(scanChanges);
    return [describeNews(compareCauses(before, after), after)];
  }

  /** The config and the login are for the user's own app. A page could talk an agent into naming any other host. */
  #optionsFor(url: string | undefined, otherwise: ScanOptions): ScanOptions {
    if (url === undefined) return otherwise;
    const { cwd, url: own, baseURL = own } = this.#given;
    if (baseURL !== undefined && originOf(url) === originOf(baseURL))
      return { ...this.#given, url, baseURL: undefined };
    if (process.env.STATECRAFT_PASSWORD && originOf(url) && !isLoopback(url))
      throw new StatecraftError(
        "USAGE",
        "STATECRAFT_PASSWORD is set, and is not sent to a host that only a tool call names.",
        "Ask the user to start the server as `statecraft mcp <url>`.",
      );
    return { cwd, url };
  }
}
