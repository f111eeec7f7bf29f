// Pure: the texts of two pictures, and which of them only one has.
import type { Box } from "../shared/boxes.js";
import { groupBy } from "../shared/group-by.js";
import type { PictureText } from "./picture-texts.js";

const ROUNDING_PX = 2;

export interface Wording {
  text: string;
  box: Box;
}

export function toWording([text, x, y, width, height]: PictureText): Wording {
  return { text, box: { x, y, width, height } };
}

/** Those that the other side has not, or not as often. Of equal texts, one that stayed in place is matched first. */
export function without<T extends Wording>(texts: T[], others: Wording[]): T[] {
  const left = groupBy(others, ({ text }) => text);
  const take =
    (isSame: (a: Box, b: Box) => boolean) =>
    ({ text, box }: Wording): boolean => {
      const same = left.get(text) ?? [];
      const index = same.findIndex((other) => isSame(box, other.box));
      return index < 0 || same.splice(index, 1).length === 0;
    };
  return texts
    .filter(take((a, b) => Math.abs(a.x - b.x) <= ROUNDING_PX && Math.abs(a.y - b.y) <= ROUNDING_PX))
    .filter(take(() => true));
}

/** The texts that each picture has once. */
export function findTwins(before: Wording[], after: Wording[]): { text: string; before: Box; after: Box }[] {
  const old = groupBy(before, ({ text }) => text);
  return [...groupBy(after, ({ text }) => text)].flatMap(([text, [now, another]]) => {
    const [was, oldOther] = old.get(text) ?? [];
    return now && was && !another && !oldOther ? { text, before: was.box, after: now.box } : [];
  });
}
