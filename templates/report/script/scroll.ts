// Where the reader is on the page. It is kept by what is in sight, since rows out of sight have only a guessed height,
// and the next report may have other rows and causes.
import { all, rows } from "./page.js";

export interface Scroll {
  top: number;
  /** The ids of what is in sight, each with its distance from the top of the window. */
  anchors: [id: string, offset: number][];
  /** The names of the lists that are unfolded. */
  open: string[];
}

const MAX_ANCHORS = 8;
/** Rows take their real height over several frames. */
const SETTLING_FRAMES = 10;

function nameOf(list: HTMLDetailsElement): string {
  return list.closest(".cause")?.id ?? list.querySelector("summary")?.textContent.replace(/\d|s\b/g, "") ?? "";
}

function isInSight(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return box !== undefined && box.height > 0 && box.bottom > 0 && box.top < innerHeight;
}

/** A row goes by its first cell. */
function blockOf(id: string): Element | undefined {
  const element = document.getElementById(id);
  return element?.closest(".row") ?? element ?? undefined;
}

export function readScroll(): Scroll {
  const groups = new Set(all("#grid tbody").filter(isInSight));
  const blocks = [
    ...all(".cause").filter((card) => card.checkVisibility()),
    ...rows.filter((row) => groups.has(row.parentElement as HTMLElement)),
  ].filter(isInSight);
  return {
    top: scrollY,
    anchors: blocks
      .slice(0, scrollY > 0 ? MAX_ANCHORS : 0)
      .map((block) => [block.id || (block.querySelector(".tile")?.id ?? ""), block.getBoundingClientRect().top]),
    open: all<HTMLDetailsElement>(".overview details[open]").map(nameOf),
  };
}

let frame = 0;

export function stopRestoring(): void {
  cancelAnimationFrame(frame);
}

export function restoreScroll(scroll: Scroll | undefined): void {
  stopRestoring();
  if (!scroll) return;
  for (const list of all<HTMLDetailsElement>(".overview details")) list.open = scroll.open.includes(nameOf(list));
  const [id = "", offset = 0] = scroll.anchors.find(([each]) => blockOf(each)?.closest("[hidden]") === null) ?? [];
  const block = blockOf(id);
  // While its route has only a guessed height, a row may lie past the route's end, where another route would show.
  block?.closest("tbody")?.classList.add("laid-out");
  function settle(framesLeft: number, top: number): void {
    if (block) scrollBy(0, block.getBoundingClientRect().top - offset);
    else scrollTo(0, top);
    if (framesLeft > 0) frame = requestAnimationFrame(() => settle(framesLeft - 1, top));
  }
  settle(block ? SETTLING_FRAMES : 0, scroll.top);
}

for (const event of ["wheel", "pointerdown", "keydown", "change"]) window.addEventListener(event, stopRestoring, true);
