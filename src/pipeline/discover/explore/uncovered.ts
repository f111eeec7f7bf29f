import type { Control } from "../../../protocol/control.js";
import type { Outcome } from "../../../protocol/explore.js";
import type { Link, Row } from "../../../protocol/probe.js";

/** A row's menu may open anywhere in the page, so what it holds takes its row from the button. */
function rowOf(path: Control[]): Row | undefined {
  const inRow = path.find(({ family, frameKey, kind }) => family && frameKey === undefined && kind !== "tab");
  return inRow && { title: "", isTitle: false, isInTable: inRow.isInTable, urls: [] };
}

/** The links that pressing the controls of `path` brought up, and the address that the last one led to. */
export function uncoveredLinks(path: Control[], { steps, links, leadsTo, change }: Outcome): Link[] {
  const control = path.at(-1);
  const row = rowOf(path);
  const shown = links.map((link): Link => ({ ...link, row: link.row ?? row, way: { reveal: steps } }));
  if (!leadsTo || !control) return shown;
  const led: Link = {
    url: leadsTo,
    text: control.text,
    markup: control.markup,
    isAction: false,
    isInMenu: control.frameKey !== undefined || control.kind === "tab",
    // A row that is clicked as a whole leads to its record.
    row: control.kind === "guess" && path.length === 1 ? undefined : row,
    // A change is read only where no document was asked for.
    isRouted: change !== undefined,
    way: { reveal: steps.slice(0, -1), press: steps.at(-1) },
  };
  return [...shown, led];
}
