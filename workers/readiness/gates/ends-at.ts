import { isSamePlace } from "../../../src/shared/urls.js";
import type { Gate } from "../gate.js";

export const endsAt: Gate = {
  order: 40,
  hurries: true,
  appliesTo: ({ visit }) => Boolean(visit.endsAt),
  pass: ({ session, visit }) =>
    session.page.waitForURL((url) => isSamePlace(url.href, visit.endsAt ?? ""), { waitUntil: "commit", timeout: 0 }),
  waitingFor: ({ session, visit }) => `the page to end at ${visit.endsAt} (it is at ${session.page.url()} )`,
};

/** The page may have moved on while it settled. */
export const stillEndsAt: Gate = { ...endsAt, order: 80, hurries: false, isLastLook: true };
