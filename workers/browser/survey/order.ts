// Which of two elements is painted later, as far as styles tell. It proposes, and the picture decides.
import type { Part } from "./part.js";

/** Below all that is positioned, and above a negative z-index. */
const IN_FLOW = -0.5;

/** Each one's line of ancestors up to the first that they share. Nothing if one holds the other. */
export function branchesOf(a: Part, b: Part): [Part[], Part[]] | undefined {
  const [first, second] = [[...a.lineage()], [...b.lineage()]];
  while (first.length > 0 && first.at(-1) === second.at(-1)) {
    first.pop();
    second.pop();
  }
  return first.length > 0 && second.length > 0 ? [first, second] : undefined;
}

function levelOf(branch: Part[]): number {
  if (branch.some(({ isOnTop }) => isOnTop)) return Infinity;
  let level = IN_FLOW;
  for (const { style, position, parent, isTransformed } of branch.toReversed()) {
    const takesIndex = position !== "static" || /flex|grid/.test(parent?.display ?? "");
    if (takesIndex && style.zIndex !== "auto") return Number(style.zIndex);
    const isOwnStack =
      isTransformed ||
      position === "fixed" ||
      position === "sticky" ||
      style.opacity !== "1" ||
      style.filter !== "none" ||
      style.isolation === "isolate";
    if (isOwnStack) return 0;
    if (position !== "static") level = 0;
  }
  return level;
}

/** "maybe" is for two in the flow, where a later block's ground is under an earlier text, and a flex item's is over it. */
export function liesOver(box: Part, part: Part): "yes" | "maybe" | "no" {
  const branches = branchesOf(box, part);
  // What an element holds lies over its own text only if it is positioned there.
  if (!branches) return box.index > part.index && box.isOutOfFlow && !box.style.zIndex.startsWith("-") ? "maybe" : "no";
  const [upper, lower] = branches.map(levelOf) as [number, number];
  if (upper !== lower) return upper > lower ? "yes" : "no";
  return box.index < part.index ? "no" : upper === IN_FLOW ? "maybe" : "yes";
}
