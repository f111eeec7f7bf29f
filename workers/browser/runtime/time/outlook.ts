// What the page's timers and frames have yet to do, from which the thread decides how far to move the clock.
import { QUICK_MS, SHORT_MS, type Outlook } from "../../../common/page-messages.js";
import { clock } from "./clock.js";
import { wantsFrame } from "./frames.js";
import { isTick, listTimers, type Timer } from "./timers.js";

/** A poll is rarely slower than this. */
const POLL_HORIZON_MS = 6000;

function dueIn({ dueAt }: Timer): number {
  return Math.max(0, dueAt - clock.time);
}

function least(values: number[]): number | undefined {
  return values.length > 0 ? values.reduce((a, b) => Math.min(a, b)) : undefined;
}

/** The clock is stepped to these. Intervals and ticks fire on the way. */
function listTimeouts(): Timer[] {
  return listTimers().filter((timer) => !timer.isInterval && !isTick(timer) && !timer.isBystander);
}

export function hasMotion(): boolean {
  return wantsFrame() || listTimers().some(isTick);
}

/** Until the next timeout whose chain has waited no longer than that. */
export function untilTimeout(waited: number): number | undefined {
  return least(listTimeouts().flatMap((timer) => (timer.cause.waited <= waited ? dueIn(timer) : [])));
}

/** Until the next timeout or interval whose chain has waited longer than that. */
export function untilSlowTimer(waited: number): number | undefined {
  return least(listTimers().flatMap((timer) => (timer.cause.waited > waited && !isTick(timer) ? dueIn(timer) : [])));
}

export function readOutlook(): Outlook {
  const waits = listTimers().flatMap((timer) => (isTick(timer) ? [] : dueIn(timer)));
  return {
    hasMotion: hasMotion(),
    untilNextPoll: waits.reduce((longest, wait) => (wait <= POLL_HORIZON_MS ? Math.max(longest, wait) : longest), 0),
    untilTimer: {
      quick: untilTimeout(QUICK_MS),
      short: untilTimeout(SHORT_MS),
      slow: untilSlowTimer(SHORT_MS),
      any: untilTimeout(Infinity),
    },
    shortestWait: least(listTimeouts().map(({ cause }) => cause.waited)),
  };
}
