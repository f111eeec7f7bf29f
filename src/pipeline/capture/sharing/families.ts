// Pure: which cells of a state could share a load at all, going by the config.
import type { Cell } from "../../../protocol/cell.js";
import { axesBetween, type Dependence } from "../../../protocol/sharing.js";
import { groupBy } from "../../../shared/group-by.js";
import { stableText } from "../../../shared/stable-text.js";

const FIRST = "It is the first cell of its state.";

/** Cells for one job, whose first is loaded for the reason given. */
export interface Family {
  cells: Cell[];
  reason: string;
}

/** What an open page cannot change, each by the reason that it gives for another load. */
function fixedIn({ viewport: { width, height, ...device }, context, themeSetup, url }: Cell): Record<string, unknown> {
  return {
    "Its viewport has other options.": device,
    // A phone's zoom is set as the page loads, and a resize also resizes the screen.
    "A phone, or a window with a screen of its own, cannot be resized.": (device.isMobile ??
      context.isMobile ??
      context.screen) && [width, height],
    "Its theme has other storage, cookies or globals.": [themeSetup.localStorage, themeSetup.cookies, url],
  };
}

function whyAlone({ steps, sweepsBetween, rendering }: Cell): string | undefined {
  if (rendering && (rendering.builtIn ?? rendering.browser !== "chromium")) return "Its mode draws the page anew.";
  // A step may find what it looks for, and leave the page scrolled and hovered, differently in each cell.
  return steps.length > 0 ? "It has steps." : sweepsBetween && "It is swept.";
}

/** The narrowest first: a wider window mostly has more in view, and larger images. One thing changes at a time. */
function inTourOrder(cells: Cell[]): Cell[] {
  const bySize = [...groupBy(cells, ({ viewportId }) => viewportId).values()];
  return bySize
    .toSorted(([a], [b]) => (a?.viewport.width ?? 0) - (b?.viewport.width ?? 0))
    .flatMap((themes, place) => (place % 2 === 0 ? themes : themes.toReversed()));
}

export function toFamilies(given: Cell[]): Family[] {
  const cells = given.toSorted((a, b) => a.index - b.index);
  const alone = cells.flatMap((cell) => {
    const reason = whyAlone(cell);
    return reason ? { cells: [cell], reason } : [];
  });
  const rest = cells.filter((cell) => !whyAlone(cell));
  const families = [...groupBy(rest, (cell) => stableText([fixedIn(cell)])).values()].map((alike) => {
    const [own = {}, firsts = {}] = [alike[0], rest[0]].map((cell) => cell && fixedIn(cell));
    const reason = Object.keys(own).find((key) => stableText([own[key]]) !== stableText([firsts[key]]));
    return { cells: inTourOrder(alike), reason: reason ?? FIRST };
  });
  return [...families, ...alone];
}

/** Those that the load of `first` did not serve, in families that do not differ in what it depends on. */
export function regroup(first: Cell, left: Cell[], dependence: Dependence): Family[] {
  const keyOf = ({ viewport, theme }: Cell): string =>
    JSON.stringify([dependence.size && [viewport.width, viewport.height], dependence.theme && theme]);
  return [...groupBy(left, keyOf).values()].map((cells) => {
    const reasons = [
      ...axesBetween(first, cells[0] ?? first).map((axis) => dependence[axis]),
      ...Object.values(dependence),
    ];
    return { cells: inTourOrder(cells), reason: reasons.find(Boolean) ?? "The load of its state was lost." };
  });
}
