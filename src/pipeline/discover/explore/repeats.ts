// Pure: whether two things that exploring found are one state.
import type { Control } from "../../../protocol/control.js";
import type { Change } from "../../../protocol/explore.js";
import { overlap } from "../../../shared/overlap.js";

interface Found {
  change: Change;
  path: Control[];
}

function readsAlike(a: Change, b: Change): boolean {
  return (
    (a.kind === "invalid") === (b.kind === "invalid") &&
    a.title === b.title &&
    a.edges === b.edges &&
    overlap(a.texts, b.texts) >= 0.8
  );
}

/** On one page. The items of a list open the same thing, each with its own data, and so do a menu's groups. */
export function isRepeat(a: Found, b: Found): boolean {
  const [first, second] = [a.path.at(-1)?.family, b.path.at(-1)?.family];
  const isSameForOtherData =
    a.change.kind === b.change.kind &&
    a.change.edges === b.change.edges &&
    overlap(a.change.parts, b.change.parts) >= 0.7 &&
    overlap(a.change.labels, b.change.labels) >= 0.5;
  const areRecords = first !== undefined && (first === second || (second !== undefined && a.change.kind === "dialog"));
  const areGroups = [a, b].every(({ change }) => change.kind === "panel" && change.isLinks);
  return (
    readsAlike(a.change, b.change) || areGroups || (areRecords && a.path.length === b.path.length && isSameForOtherData)
  );
}

/** On two pages. Two tables may have menus that read alike, and each is its table's. */
export function isAppsOwn(a: Found, b: Found): boolean {
  const [first, second] = [a.path.at(-1), b.path.at(-1)];
  const isSameControl = first?.key === second?.key && (!first?.isInTable || a.path.length > 1);
  const isDialog = a.change.kind === "dialog" && a.change.texts.length > 2;
  // A side bar has another group open on each page.
  const isNavigation =
    a.change.isLinks &&
    b.change.isLinks &&
    (a.change.kind === "panel"
      ? b.change.kind === "panel"
      : isSameControl && overlap(a.change.texts, b.change.texts) >= 0.3);
  return isNavigation || (readsAlike(a.change, b.change) && (isSameControl || isDialog));
}
