// What each cell and each visit of discovery was made from: in the last scan, and in this one.
import path from "node:path";
import type { Cell } from "../protocol/cell.js";
import type { StoredRead, VisitInputs } from "../protocol/inputs.js";
import type { Job, JobKind, JobResult } from "../protocol/jobs.js";
import type { Visit } from "../protocol/visit.js";
import { cellName } from "../report/cell-id.js";
import { holdsCredential } from "../report/redact.js";
import { digest } from "../shared/digest.js";
import { stableText } from "../shared/stable-text.js";
import { ownVersion } from "../shared/version.js";
import { MakingsReader, type Makings, type Setting } from "./makings.js";
import { Recheck, type Reason } from "./recheck.js";
import type { Jobs } from "./replay.js";
import { seal, unseal } from "./sealed.js";
import type { RecordedVisit } from "./survey.js";

interface Entry {
  makings: Makings;
  visits: (VisitInputs | undefined)[];
  /** Digests of the project's files whose lines the findings name. */
  sources: Record<string, string>;
}

interface Book {
  /** Raise it when an entry's meaning changes. An older book is then not used. */
  format: string;
  cells: Map<string, Entry>;
  discovery: Map<string, Entry & { result: JobResult }>;
}

interface Runner extends Jobs {
  describeBrowser(visit: Visit): Promise<string>;
  describeFonts(): Promise<string>;
}

const FORMAT = 2;

function emptyBook(): Book {
  return { format: `${FORMAT} ${ownVersion()}`, cells: new Map(), discovery: new Map() };
}

function hasCredential(value: unknown): boolean {
  if (typeof value === "string") return holdsCredential(value);
  return typeof value === "object" && value !== null && Object.values(value).some(hasCredential);
}

function sourceFilesOf({ output }: JobResult<"capture">): string[] {
  const places = [...(output?.observations ?? []), ...(output?.changes ?? [])];
  return [output?.errorSource, ...places.flatMap(({ source, rule }) => [source, rule])].flatMap(
    (place) => place?.file ?? [],
  );
}

export class Ledger {
  /** Why there is nothing to compare with, if there is not. */
  readonly gap: string | undefined;
  readonly #setting: Setting & { cwd: string };
  readonly #jobs: Runner;
  readonly #last: Book;
  readonly #next = emptyBook();
  readonly #makings: MakingsReader;
  readonly #recheck: Recheck;
  /** Cells share most of their reads, and so one copy of each. */
  readonly #reads = new Map<string, StoredRead>();

  constructor(setting: Setting & { cwd: string }, jobs: Runner, sealed: string | undefined) {
    [this.#setting, this.#jobs, this.#makings, this.#recheck] = [
      setting,
      jobs,
      new MakingsReader(setting),
      new Recheck(setting, jobs),
    ];
    const last = sealed === undefined ? undefined : (unseal(sealed) as Book | undefined);
    this.#last = last?.format === this.#next.format ? last : emptyBook();
    if (sealed === undefined) this.gap = "the last scan has no record of its inputs";
    else if (!last) this.gap = "the last scan's inputs are sealed with another key. Set STATECRAFT_KEY to share one";
    else if (last !== this.#last) this.gap = "Statecraft's version changed";
  }

  seal(): string | undefined {
    return seal(this.#next);
  }

  stop(): void {
    this.#recheck.stop();
  }

  /** Gives nothing if the cell would come out as it did. */
  async whyCapture(cell: Cell): Promise<Reason | undefined> {
    const entry = this.#last.cells.get(cellName(cell));
    return entry ? this.#differenceIn(entry, cell) : { text: this.gap ?? "the last scan did not have the cell" };
  }

  carry(name: string): void {
    const entry = this.#last.cells.get(name);
    if (entry) this.#next.cells.set(name, entry);
  }

  /** `run` is called after the makings are read, so that an edit during it counts as a change. */
  async recordCell(cell: Cell, run: () => Promise<JobResult<"capture">>): Promise<JobResult<"capture">> {
    const makings = await this.#makingsOf(cell);
    const { inputs = [undefined], ...result } = await run();
    const sources = Object.fromEntries(sourceFilesOf(result).map((file) => [file, this.#digestOf(file)]));
    this.#next.cells.set(cellName(cell), { makings, visits: inputs.map((visit) => this.#shared(visit)), sources });
    return result;
  }

  /** What these cells were made from, whether they were captured or carried. */
  visitsOf(cells: Iterable<Cell>): RecordedVisit[] {
    return [...cells].flatMap((visit) =>
      (this.#next.cells.get(cellName(visit))?.visits ?? []).flatMap((inputs) => (inputs ? { visit, inputs } : [])),
    );
  }

  /** What will keep a cell that has just been captured from being carried, next time as well. */
  obstaclesOf(cell: Visit, reason: Reason | undefined): string[] {
    const visits = (this.#next.cells.get(cellName(cell))?.visits ?? []).filter((visit) => !visit?.isBroken);
    const { url, digest: checked, name } = reason?.read ?? {};
    const isRestless = visits.some((visit) =>
      visit?.reads.some((read) => read && read.url === url && read.digest !== checked),
    );
    return [
      this.#makings.doubtAbout(cell) ?? [],
      visits.flatMap((visit) => visit?.doubts ?? []),
      isRestless ? `${name} answers differently each time, or only the browser gets its answer` : [],
      reason?.isLasting ? reason.text : [],
    ].flat();
  }

  /** Runs a job of discovery. With `mayReuse`, one whose inputs are unchanged gives its last result instead. */
  async recordJob<Kind extends JobKind>(
    job: Job<Kind>,
    mayReuse: boolean,
    run: () => Promise<JobResult<Kind>>,
  ): Promise<JobResult<Kind>> {
    const makings = await this.#makingsOf(job.visit);
    const key = digest(stableText([job.kind, makings]));
    const last = this.#last.discovery.get(key);
    if (mayReuse && last && !(await this.#differenceIn(last, job.visit))) {
      this.#next.discovery.set(key, last);
      return last.result as JobResult<Kind>;
    }
    const { inputs = [undefined], coldTry, ...result } = await run();
    const visits = inputs.map((visit) => this.#shared(visit));
    if (visits.every((visit) => visit?.doubts.length === 0 && !visit.isBroken) && !hasCredential(result))
      this.#next.discovery.set(key, { makings, visits, sources: {}, result: structuredClone(result) });
    return { ...result, coldTry };
  }

  async #makingsOf(visit: Visit): Promise<Makings> {
    const [browser, fonts] = await Promise.all([this.#jobs.describeBrowser(visit), this.#jobs.describeFonts()]);
    return this.#makings.of(visit, { browser, fonts });
  }

  #digestOf(file: string): string {
    return this.#makings.files.ofFile(path.resolve(this.#setting.cwd, file));
  }

  #shared(visit: VisitInputs | undefined): VisitInputs | undefined {
    const reads = visit?.reads.map((read) => {
      if (!read) return undefined;
      const key = JSON.stringify(read);
      if (!this.#reads.has(key)) this.#reads.set(key, read);
      return this.#reads.get(key) ?? read;
    });
    return visit && reads && { ...visit, reads };
  }

  async #differenceIn({ makings, visits, sources }: Entry, visit: Visit): Promise<Reason | undefined> {
    const now = await this.#makingsOf(visit);
    const part =
      Object.keys(now).find((name) => now[name] !== makings[name]) ??
      Object.keys(sources).find((file) => sources[file] !== this.#digestOf(file));
    if (part) return { text: `${part} changed` };
    const doubt =
      this.#makings.doubtAbout(visit) ??
      visits.flatMap((inputs) => (!inputs || inputs.isBroken ? [] : inputs.doubts))[0];
    if (doubt) return { text: doubt };
    for (const inputs of visits) {
      const reason =
        inputs && !inputs.isBroken
          ? await this.#recheck.differenceIn(inputs, visit)
          : { text: "the last try broke off, or did not settle" };
      if (reason) return reason;
    }
    return undefined;
  }
}
