// What later commands need to know of a scan, beyond its public report.
import * as v from "valibot";
import { cellName } from "./cell-id.js";
import { environmentSchema } from "./environment.js";
import { GRAVITIES } from "./gravity.js";
import { knownSchema } from "./known/entries.js";
import { markSchema } from "./known/marks.js";
import { boxSchema, type Execution, type Report } from "./schema.js";

const levelSchema = v.picklist(["off", "warn", "fail"]);

/** What findings across cells need to know of a picture. */
const fingerprintSchema = v.object({
  /** Of the PNG's bytes. */
  picture: v.string(),
  /** Of what is shown, apart from times of day. Absent where a canvas, video or frame could differ unseen. */
  content: v.optional(v.string()),
  /** Of the wording in the picture, whatever its numbers, colours and icons. */
  wording: v.optional(v.string()),
  /** For a derived state: which, and why the picture does not show it, if it does not. */
  derived: v.optional(v.object({ state: v.string(), unproven: v.optional(v.string()) })),
  /** The colours of most of the text and of its ground, if the picture is light. */
  lightTone: v.optional(v.string()),
  /** The colour of most of the picture, if that is light. */
  lightGround: v.optional(v.string()),
  /** How the page seems to store its theme, as a theme's key would say it. */
  themeHint: v.optional(v.string()),
});

/** What tells one bug from another, in any cell and any scan. */
const symptomEntries = { key: v.string(), excerpt: v.optional(v.string()) };

const traitsSchema = v.object({
  /** Of all that defined the cell. A record without one is never carried into a later scan. */
  digest: v.optional(v.string()),
  isDark: v.boolean(),
  fingerprint: v.optional(fingerprintSchema),
  /** A derived state looks as its page does with the real data. */
  changedNothing: v.boolean(),
  /** Of the checks that compare cells, by id. */
  levels: v.record(v.string(), levelSchema),
  environment: v.optional(environmentSchema),
  baselineMadeOn: v.optional(environmentSchema),
  /** The platforms that have a baseline, if this one has none. */
  otherPlatforms: v.optional(v.array(v.string())),
  /** One for each of the cell's own findings, with the level that its config gives it. */
  findings: v.optional(
    v.array(
      v.object({
        ...symptomEntries,
        level: v.picklist(["warn", "fail"]),
        gravity: v.optional(v.picklist(GRAVITIES)),
        marks: v.optional(v.array(markSchema)),
        /** The column that it lies in, if that is too narrow for any content. */
        column: v.optional(v.object({ selector: v.string(), width: v.number() })),
      }),
    ),
  ),
  /** One for each of its visual changes. */
  changes: v.optional(
    v.array(
      v.object({
        ...symptomEntries,
        title: v.string(),
        look: v.optional(v.string()),
        places: v.optional(v.array(boxSchema)),
        /** Under `--against`: it was accepted before, and is no cause any more. */
        isAccepted: v.optional(v.boolean()),
      }),
    ),
  ),
  /** Under `--against`: the failure that it would have, if its whole picture had not been accepted. */
  excusedChange: v.optional(v.string()),
  /** Of the pixels of both pictures, if they differ. */
  digests: v.optional(v.object({ baseline: v.string(), picture: v.string() })),
  mocks: v.optional(v.array(v.string())),
  /** One of the state's own mocks is a failure. */
  failsRequest: v.optional(v.boolean()),
  /** In CSS pixels. */
  pictureHeight: v.optional(v.number()),
  /** The texts in the picture, packed. They go beside a baseline. */
  texts: v.optional(v.string()),
  /** Those of the baseline, if one of several changes can be accepted alone. */
  baselineTexts: v.optional(v.string()),
  /** Selectors of what lies over the page. Present if the cell shows the page as it loads. */
  overlays: v.optional(v.array(v.string())),
  /** Present if the checks ran. */
  checked: v.optional(v.object({ off: v.array(v.string()), isSwept: v.boolean() })),
  /** What the same cell has on the deployment that gave its baseline. */
  otherSide: v.optional(
    v.object({
      /** The ids of this cell's findings that are there too, and of those across cells. */
      shared: v.array(v.string()),
      acrossCells: v.optional(v.array(v.string())),
      /** The findings that are only there. */
      gone: v.array(v.object({ id: v.string(), check: v.string(), title: v.string(), isSwept: v.boolean() })),
      fingerprint: v.optional(fingerprintSchema),
    }),
  ),
});

const stepSchema = v.object({
  click: v.optional(v.string()),
  fill: v.optional(v.string()),
  press: v.optional(v.string()),
  value: v.optional(v.string()),
});

/** By route: the states that exploring found, and the controls that it left. */
const exploredSchema = v.record(
  v.string(),
  v.object({
    states: v.array(
      v.object({
        id: v.pipe(v.string(), v.slug()),
        steps: v.array(stepSchema),
        viewports: v.optional(v.array(v.string())),
      }),
    ),
    left: v.array(v.object({ name: v.string(), reason: v.string() })),
  }),
);

export const recordsSchema = v.object({
  version: v.picklist([1, 2]),
  /** The arguments that would scan the same app again, without secrets. */
  args: v.array(v.string()),
  /** Relative to the working directory. Absent for a URL or a config object. */
  configFile: v.optional(v.string()),
  isDiscovered: v.boolean(),
  /** The path at which discovery began, without secrets. */
  start: v.optional(v.string()),
  /** The flags that narrowed the report, such as "--route orders". */
  filters: v.optional(v.string()),
  /** Those that do not follow from the cells. */
  warnings: v.array(v.string()),
  /** For a shard: every cell of the matrix that it is a part of, with a digest of the cell's settings. */
  matrix: v.optional(v.array(v.object({ name: v.string(), path: v.string(), digest: v.string() }))),
  explored: v.optional(exploredSchema),
  /** The deployment or the commit that gave the baselines, without secrets. */
  against: v.optional(v.string()),
  /** Its data came from the recording. */
  isReplay: v.optional(v.boolean()),
  /** As the scan found them, so that a merge needs no checkout. */
  known: v.optional(knownSchema),
  /** From the id that a route had when it was approved, to the one that it has. */
  renamed: v.optional(v.record(v.string(), v.pipe(v.string(), v.slug()))),
  /** The baselines whose cells are gone, as a cell's picture is named. */
  lost: v.optional(v.array(v.string())),
  /** What the cells were made from, encrypted. Only `--changed` needs it. */
  inputs: v.optional(v.string()),
  /** By cell name. */
  cells: v.record(v.string(), traitsSchema),
});

export type Fingerprint = v.InferOutput<typeof fingerprintSchema>;
export type Traits = v.InferOutput<typeof traitsSchema>;
export type Explored = v.InferOutput<typeof exploredSchema>;
export type Records = v.InferOutput<typeof recordsSchema>;

export type Origin = Pick<
  Records,
  | "args"
  | "configFile"
  | "isDiscovered"
  | "filters"
  | "explored"
  | "against"
  | "isReplay"
  | "known"
  | "start"
  | "renamed"
  | "lost"
>;

/** A finished cell, whether it was captured just now, by the last scan or by a shard. */
export interface CellRecord {
  execution: Execution;
  traits: Traits;
}

export interface FinishedScan {
  report: Report;
  records: Records;
}

export function cellsOf({ report, records }: FinishedScan): CellRecord[] {
  return report.executions.map((execution) => ({
    execution,
    traits: records.cells[cellName(execution)] ?? { isDark: false, changedNothing: false, levels: {} },
  }));
}

/** Without anything known, all is new and the word says nothing. */
export function hasKnown({ known, against }: Records): boolean {
  return known !== undefined || against !== undefined;
}

export function failsOnNew({ args }: Pick<Records, "args">): boolean {
  return args.includes("--fail-on-new");
}

export interface StoredScan extends FinishedScan {
  /** Its `.statecraft` folder, under whatever name. */
  folder: string;
  cells: CellRecord[];
  /** It was not made in this working directory. */
  isImported?: boolean;
  /** The pictures that a single file has left out, as the report names them. */
  lacks?: Set<string>;
}
