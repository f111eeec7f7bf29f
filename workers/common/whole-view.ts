import type { PageView } from "./page-messages.js";

function least(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);
}

/** One view of the top document with its frames and workers. */
export function wholeView([top, ...others]: [PageView, ...Partial<PageView>[]]): PageView {
  return others.reduce<PageView>(
    (whole, part) => ({
      waitingFor: whole.waitingFor ?? part.waitingFor,
      isRestless: whole.waitingFor ? whole.isRestless : Boolean(part.isRestless),
      looksUnfinished: whole.looksUnfinished || Boolean(part.looksUnfinished),
      hintsAtWaiting: whole.hintsAtWaiting || Boolean(part.hintsAtWaiting),
      hasMotion: whole.hasMotion || Boolean(part.hasMotion),
      hasAlert: whole.hasAlert || Boolean(part.hasAlert),
      isPrecaching: whole.isPrecaching || Boolean(part.isPrecaching),
      untilNextPoll: Math.max(whole.untilNextPoll, part.untilNextPoll ?? 0),
      bodiesBeingRead: [...whole.bodiesBeingRead, ...(part.bodiesBeingRead ?? [])],
      justSent: [...whole.justSent, ...(part.justSent ?? [])],
      abandoned: whole.abandoned.filter((url) => part.abandoned?.includes(url) ?? true),
      untilTimer: {
        quick: least(whole.untilTimer.quick, part.untilTimer?.quick),
        short: least(whole.untilTimer.short, part.untilTimer?.short),
        slow: least(whole.untilTimer.slow, part.untilTimer?.slow),
        any: least(whole.untilTimer.any, part.untilTimer?.any),
      },
      shortestWait: least(whole.shortestWait, part.shortestWait),
      lines: [...whole.lines, ...(part.lines ?? [])],
    }),
    top,
  );
}
