// Pure: the texts of a picture that has only some of its changes.
import { packTexts, type PictureText } from "../../report/picture-texts.js";
import { findTwins, without, type Wording } from "../../report/wordings.js";
import { Alignment } from "../../shared/alignment/alignment.js";
import type { Bitmap, Both } from "../../shared/alignment/parts.js";
import { boxesOverlap, type Box } from "../../shared/boxes.js";
import type { Claim } from "./owners.js";

/** The new texts, with the rewordings undone that are not accepted. Each is moved to its place in the blend. Packed. */
export function blendTexts(alignment: Alignment, blend: Bitmap, claims: Claim[], texts: Both<Wording[]>): string {
  const bySize = claims.toSorted((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);
  const isRejected = ({ box }: Wording): boolean =>
    bySize.find((claim) => boxesOverlap(claim.box, box))?.side === "before";
  const old = texts.before.map((was) => ({ ...was, was, box: alignment.follow(was.box) }));
  const inSight = old.flatMap(({ box, ...rest }) => (box ? { ...rest, box } : []));
  const added = new Set(without(texts.after, inSight).filter(isRejected));
  const back = [...without(inSight, texts.after).filter(isRejected), ...old.filter(({ box }) => !box)];
  // What a rejected change has pushed along its line goes back with it.
  const inLine = ({ y, height }: Box): Claim[] =>
    claims.filter(({ box }) => box.y < y + height && y < box.y + box.height);
  const pushed = new Set(
    findTwins(inSight, texts.after).flatMap(({ text, before, after }) => {
      const sides = new Set(inLine(after).map(({ side }) => side));
      return before.x !== after.x && sides.has("before") && !sides.has("after") ? text : [];
    }),
  );
  back.push(...inSight.filter(({ text }) => pushed.has(text)));
  function place(list: Wording[], source: Bitmap): PictureText[] {
    const move = new Alignment({ before: source, after: blend }, alignment.scale);
    return list.flatMap(({ text, box: from }): PictureText[] => {
      const box = move.follow(from);
      return box ? [[text, box.x, box.y, box.width, box.height]] : [];
    });
  }
  const all = [
    ...place(
      back.map(({ was }) => was),
      alignment.pictures.before,
    ),
    ...place(
      texts.after.filter((text) => !added.has(text) && !pushed.has(text.text)),
      alignment.pictures.after,
    ),
  ];
  return packTexts(all.toSorted((a, b) => a[2] - b[2] || a[1] - b[1]));
}
