// A cell's picture that differs from its baseline, and the baseline that accepts only some of its changes.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { storedFile } from "../../output/stored-scan.js";
import { unpackTexts } from "../../report/picture-texts.js";
import type { CellRecord } from "../../report/records.js";
import { findTwins, toWording } from "../../report/wordings.js";
import { Alignment } from "../../shared/alignment/alignment.js";
import { eachDifference, scaled, type Bitmap, type Both } from "../../shared/alignment/parts.js";
import { boxesOverlap, grown, type Box } from "../../shared/boxes.js";
import { decodePicture } from "../../shared/pictures.js";
import { compose } from "./compose.js";
import { blendTexts } from "./texts.js";

export interface Blend {
  picture: Bitmap;
  /** Packed. */
  texts: string | undefined;
}

/** Whether anything differs in one of these places of the newer picture. Blank space that came or went does. */
function differsAt({ pictures, leaves, scale }: Alignment, places: Box[]): boolean {
  const boxes = places.map((place) => scaled(place, scale));
  return leaves.some((leaf) => {
    const { x, y, height } = leaf.after;
    const near = boxes.filter((box) => boxesOverlap(box, grown(leaf.after, 1, 1)));
    if (leaf.kind !== "differs" || near.length === 0) return false;
    let differs = leaf.before.height !== height;
    eachDifference(pictures, leaf, (right, down) => {
      differs ||= near.some((box) => boxesOverlap(box, { x: x + right, y: y + down, width: 1, height: 1 }));
    });
    return differs;
  });
}

/** A change is known by its index among the cell's. */
export class ChangedPicture {
  readonly #record: CellRecord;
  readonly #files: { baseline: Buffer; picture: Buffer };
  readonly #places: Box[][];
  #decoded: Bitmap | undefined;

  constructor(folder: string, record: CellRecord) {
    const { visual, screenshotPath } = record.execution;
    const read = (file: string | null | undefined): Buffer => readFileSync(storedFile(folder, file ?? ""));
    this.#record = record;
    this.#files = { baseline: read(visual?.baselinePath), picture: read(screenshotPath) };
    this.#places = (visual?.changes ?? []).map(({ box }, index) => record.traits.changes?.[index]?.places ?? [box]);
  }

  /** What the manifest says of a blend, so that the next approval from this scan keeps what it has. */
  describeBlend(stored: Buffer, accepted: number[]): string {
    const digest = createHash("sha256").update(this.#files.picture).update(stored).digest("hex").slice(0, 16);
    return [
      digest,
      ...accepted.toSorted((a, b) => a - b).map((index) => this.#record.traits.changes?.[index]?.key),
    ].join(" ");
  }

  /** The changes that a baseline has taken in since the scan. */
  changesIn(stored: Buffer | undefined, partOf = ""): number[] {
    if (!stored || stored.equals(this.#files.baseline)) return [];
    if (stored.equals(this.#files.picture)) return [...this.#places.keys()];
    const [digest, ...keys] = partOf.split(" ");
    const { changes = [] } = this.#record.traits;
    return digest === this.describeBlend(stored, [])
      ? changes.flatMap(({ key }, index) => (keys.includes(key) ? index : []))
      : [];
  }

  /** Gives nothing unless each of the other changes would still show against it. */
  blend(accepted: number[]): Blend | undefined {
    const { baselineTexts, texts } = this.#record.traits;
    const [old = [], now = []] = [baselineTexts, texts].map((packed) =>
      packed ? unpackTexts(packed).map(toWording) : [],
    );
    const alignment = this.#alignWith(decodePicture(this.#files.baseline), findTwins(old, now));
    const claims = this.#places.flatMap((places, index) =>
      places.map((box) => ({ box, side: accepted.includes(index) ? ("after" as const) : ("before" as const) })),
    );
    const picture = compose(alignment, claims);
    if (!picture) return undefined;
    const left = this.#alignWith(picture);
    const rejected = this.#places.filter((_, index) => !accepted.includes(index));
    if (!rejected.every((places) => differsAt(left, places))) return undefined;
    return { picture, texts: baselineTexts && blendTexts(alignment, picture, claims, { before: old, after: now }) };
  }

  #alignWith(before: Bitmap, twins?: Both<Box>[]): Alignment {
    const after = (this.#decoded ??= decodePicture(this.#files.picture));
    return new Alignment({ before, after }, after.width / this.#record.execution.viewport.width, twins);
  }
}
