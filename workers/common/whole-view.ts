import type { PageView } from "./page-messages.js";

function earlier(a: PageView["nextTimer"], b: PageView["nextTimer"]): PageView["nextTimer"] {
  if (!a || !b) return a ?? b;
  return { dueIn: Math.min(a.dueIn, b.dueIn), shortestWait: Math.min(a.shortestWait, b.shortestWait) };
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
      nextTimer: earlier(whole.nextTimer, part.nextTimer),
      lines: [...whole.lines, ...(part.lines ?? [])],
    }),
    top,
  );
}
