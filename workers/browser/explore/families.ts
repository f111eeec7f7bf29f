// Tells the controls that a list repeats for each item from those that only stand side by side.
import { groupBy } from "../../../src/shared/group-by.js";
import { lineageOf } from "../runtime/reach.js";
import { shapeOf } from "./look.js";

const MAX_DEPTH = 9;
const ROW = "tr, [role=row], th, [role=columnheader]";
const MENU = "header, [class*=navbar], nav, [role=navigation], [role=menu], [role=menubar], [role=tablist], aside";

export interface Member {
  element: Element;
  /** Its name without numbers, or else what its icon looks like. */
  sign: string;
}

export interface Family {
  id: string;
  /** In a table, one member stands for all. Elsewhere they are tried until they only repeat each other. */
  isTable: boolean;
  place: number;
}

function isList(members: (Member & { item: Element })[]): boolean {
  const [first] = members;
  if (!first || members.length < 2) return false;
  if (first.item.matches(ROW) || members.every(({ sign }) => sign === first.sign)) return true;
  const isField = first.element.matches("input, [role=combobox], [role=tab]");
  if (isField || first.element.closest(MENU)) return false;
  if (first.item === first.element) return members.length >= 8;
  return members.length >= 4 || members.every(({ sign }) => sign.split(" ")[0] === first.sign.split(" ")[0]);
}

export function findFamilies(members: Member[]): Map<Element, Family> {
  const numbers = new Map<Element | undefined, number>();
  const numberOf = (element: Element | undefined): number =>
    numbers.get(element) ?? numbers.set(element, numbers.size).size - 1;
  const placings = members.flatMap((member) => {
    const lineage = lineageOf(member.element);
    let below = "";
    return lineage.slice(0, MAX_DEPTH).map((item, depth) => {
      const isRow = item.matches(ROW);
      const list = isRow
        ? (item.closest("table, [role=grid], [role=table]") ?? lineage[depth + 1])
        : lineage[depth + 1];
      const id = `${numberOf(list)} ${isRow ? item.localName : shapeOf(item)} ${below}`;
      below += `<${item.localName}${[...(item.parentNode?.children ?? [])].indexOf(item)}`;
      return { ...member, item, id };
    });
  });
  const families = new Map<Element, Family>();
  // The longest list that a control is in.
  const lists = [...groupBy(placings, ({ id }) => id)].toSorted(([, a], [, b]) => a.length - b.length);
  for (const [id, list] of lists.filter(([, candidates]) => isList(candidates)))
    for (const [place, { element, item }] of list.entries()) {
      const isLater = (families.get(element)?.place ?? 0) > place;
      if (!isLater) families.set(element, { id, isTable: item.matches(ROW), place });
    }
  return families;
}
