// A cell's picture that differs from its baseline, and the baseline that accepts only some of its changes.
import { readFileSync } from "node:fs";
import { storedFile } from "../../output/stored-scan.js";
import { packTexts, unpackTexts, type PictureText } from "../../report/picture-texts.js";
import type { CellRecord } from "../../report/records.js";
import { toWording, without, type Wording } from "../../report/wordings.js";
import { Alignment } from "../../shared/alignment/alignment.js";
import { eachDifference, scaled, type Bitmap } from "../../shared/alignment/parts.js";
import { boxesOverlap, type Box } from "../../shared/boxes.js";
import { decodePicture } from "../../shared/pictures.js";
import { compose } from "./compose.js";
import type { Claim } from "./owners.js";

export interface Blend {
  picture: Bitmap;
  /** Packed. */
  texts: string | undefined;
}

/** Whether anything differs in one of these places of the newer picture. Blank space that came or went does. */
function differsAt({ pictures, leaves, scale }: Alignment, places: Box[]): boolean {
  const boxes = places.map((place) => scaled(place, scale));
  return leaves.some((leaf) => {
    const { x, y, width, height } = leaf.after;
    const near = boxes.filter((box) => boxesOverlap(box, { x: x - 1, y: y - 1, width: width + 2, height: height + 2 }));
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

  /** The changes that a baseline has taken in since the scan. */
  changesIn(stored: Buffer | undefined): number[] {
    if (!stored || stored.equals(this.#files.baseline)) return [];
    if (stored.equals(this.#files.picture)) return [...this.#places.keys()];
    const alignment = this.#alignWith(decodePicture(stored));
    return this.#places.flatMap((places, index) => (differsAt(alignment, places) ? [] : index));
  }

  /** Gives nothing unless each of the other changes would still show against it. */
  blend(accepted: number[]): Blend | undefined {
    const alignment = this.#alignWith(decodePicture(this.#files.baseline));
    const claims = this.#places.flatMap((places, index) =>
      places.map((box) => ({ box, side: accepted.includes(index) ? ("after" as const) : ("before" as const) })),
    );
    const picture = compose(alignment, claims);
    if (!picture) return undefined;
    const left = this.#alignWith(picture);
    const rejected = this.#places.filter((_, index) => !accepted.includes(index));
    if (!rejected.every((places) => differsAt(left, places))) return undefined;
    return { picture, texts: this.#blendTexts(alignment, picture, claims) };
  }

  #alignWith(before: Bitmap): Alignment {
    const after = (this.#decoded ??= decodePicture(this.#files.picture));
    return new Alignment({ before, after }, after.width / this.#record.execution.viewport.width);
  }

  /** The new texts, with the rewordings undone that are not accepted. Each is moved to its place in the blend. */
  #blendTexts(alignment: Alignment, blend: Bitmap, claims: Claim[]): string | undefined {
    const { baselineTexts, texts } = this.#record.traits;
    if (!baselineTexts || !texts) return undefined;
    const bySize = claims.toSorted((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);
    const isRejected = ({ box }: Wording): boolean =>
      bySize.find((claim) => boxesOverlap(claim.box, box))?.side === "before";
    const now = unpackTexts(texts).map(toWording);
    const old = unpackTexts(baselineTexts)
      .map(toWording)
      .map((was) => ({ ...was, was, box: alignment.follow(was.box) }));
    const inSight = old.flatMap(({ box, ...rest }) => (box ? { ...rest, box } : []));
    const added = new Set(without(now, inSight).filter(isRejected));
    const back = [...without(inSight, now).filter(isRejected), ...old.filter(({ box }) => !box)].map(({ was }) => was);
    const placed = (list: Wording[], source: Bitmap): PictureText[] => {
      const move = new Alignment({ before: source, after: blend }, alignment.scale);
      return list.flatMap(({ text, box: from }): PictureText[] => {
        const box = move.follow(from);
        return box ? [[text, box.x, box.y, box.width, box.height]] : [];
      });
    };
    const { before, after } = alignment.pictures;
    const all = [
      ...placed(back, before),
      ...placed(
        now.filter((text) => !added.has(text)),
        after,
      ),
    ];
    return packTexts(all.toSorted((a, b) => a[2] - b[2] || a[1] - b[1]));
  }
}
