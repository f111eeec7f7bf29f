// Time that is given to motion also passes for countdowns, toasts and carousels. This notices when that cost the state.
import { SHORT_MS, type MotionOrder, type MotionReport } from "../../../common/page-messages.js";
import { looksUnfinished, visibleLines } from "../looks.js";
import { countChanges } from "../quiet.js";
import { clock } from "./clock.js";
import { runMotion } from "./motion-span.js";

/** A library's ticker runs on with nothing to draw. A tween may wait this long before it starts. */
const IDLE_MS = 1000;

let drawing = { changes: 0, seenAt: 0 };
/** The page as it was before motion first ran past a slow timer. */
let before: { lines: string[]; stopAt: number } | undefined;

function isDrawing(): boolean {
  if (countChanges() !== drawing.changes) drawing = { changes: countChanges(), seenAt: clock.time };
  return clock.time - drawing.seenAt < IDLE_MS || document.querySelector("canvas") !== null;
}

/** A page that shows that it loads keeps its slow timers, since that may be the state. */
function mayPass(): boolean {
  if (!isDrawing() || (!before && looksUnfinished())) return false;
  before ??= { lines: visibleLines(), stopAt: clock.time - clock.actedAt };
  return true;
}

function hasLostText(lines: string[]): boolean {
  const now = visibleLines().join("\n");
  return lines.some((line) => !now.includes(line));
}

/** As `runMotion`, in a document. */
export async function runPageMotion(order: MotionOrder): Promise<MotionReport> {
  if (order.isFirst) [before, drawing] = [undefined, { changes: countChanges(), seenAt: clock.time }];
  const isLate = (): boolean => order.stopAt === undefined && clock.time - clock.actedAt > SHORT_MS;
  let hasLeft = false;
  function holdBack(event: Event): void {
    const { destination } = event as Event & { destination: { sameDocument: boolean } };
    if (destination.sameDocument || !isLate()) return;
    event.preventDefault();
    hasLeft = true;
  }
  const { navigation } = window.parent === window ? (window as { navigation?: EventTarget }) : {};
  navigation?.addEventListener("navigate", holdBack);
  const report = await runMotion(order, () => order.passesSlowTimers && mayPass());
  navigation?.removeEventListener("navigate", holdBack);
  isDrawing();
  if (hasLeft) return { ...report, hasMore: false, stopAt: SHORT_MS };
  const stopAt = before && hasLostText(before.lines) ? before.stopAt : undefined;
  return { ...report, isLate: isLate(), stopAt };
}
