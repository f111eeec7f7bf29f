// Pure: the texts of two pictures, and which of them only one has.
import type { Box } from "../shared/boxes.js";
import { groupBy } from "../shared/group-by.js";
import type { PictureText } from "./picture-texts.js";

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
  return texts.filter(take((a, b) => a.x === b.x && a.y === b.y)).filter(take(() => true));
}
