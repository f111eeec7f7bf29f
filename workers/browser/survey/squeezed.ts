// Finds a column of the page that its neighbour has left no room. What goes wrong inside it has that one root.
import type { Column } from "../../../src/protocol/element-facts.js";
import { selectorOf } from "./describe.js";

/** Too narrow for a few words side by side. */
const MOST_PX = 160;

function isSqueezed(element: Element): boolean {
  const own = element.getBoundingClientRect();
  if (own.width === 0 || own.width > MOST_PX || own.height < innerHeight / 2) return false;
  return [element.previousElementSibling, element.nextElementSibling].some((sibling) => {
    const other = sibling?.getBoundingClientRect();
    const isBeside = other && (other.right <= own.left + 1 || other.left >= own.right - 1);
    return isBeside && other.height >= innerHeight / 2 && other.width >= innerWidth / 2;
  });
}

export function squeezedColumnOf(element: Element): Column | undefined {
  let column: Element | undefined;
  for (let up = element.parentElement; up; up = up.parentElement) if (isSqueezed(up)) column = up;
  return column && { selector: selectorOf(column), width: Math.round(column.getBoundingClientRect().width) };
}
