// Pure: compares how a visit ended with how it ends for a signed-out visitor. It reads no words and no names.
import type { Look } from "../../protocol/login.js";
import { isSamePlace, originOf } from "../../shared/urls.js";

/** A page that turns its visitor away may add a notice, such as that the session has expired. */
const SHARED_WORDS = { ifTurnedAway: 0.5, otherwise: 1 };

/** As much as a "Please sign in" has to say. */
const MAX_BARE_TEXTS = 8;

export function isBare({ wordings }: Look): boolean {
  return wordings.length > 0 && wordings.length <= MAX_BARE_TEXTS;
}

/** "Your session has expired" is a page that no stranger gets, with nothing left of the app. */
export function hasNothingOf(look: Look, signedIn: Look): boolean {
  return isBare(look) && signedIn.wordings.length > 1 && shareOfWords(look, signedIn) === 0;
}

function shareOfWords(a: Look, b: Look): number {
  const all = new Set([...a.wordings, ...b.wordings]).size;
  return all === 0 ? 1 : (a.wordings.length + b.wordings.length - all) / all;
}

export function hasLeftApp(look: Look, url: string): boolean {
  return look.url.startsWith("http") && originOf(look.url) !== originOf(url);
}

/** It was refused, or sent to a login. */
export function isTurnedAway(look: Look, url: string): boolean {
  return look.refused.length > 0 || hasLeftApp(look, url) || (look.asksForPassword && !isSamePlace(look.url, url));
}

export function hasSameWords(look: Look, stranger: Look, url: string): boolean {
  if (hasLeftApp(look, url) || hasLeftApp(stranger, url)) return originOf(look.url) === originOf(stranger.url);
  const hasSigns = isTurnedAway(look, url) || look.asksForPassword || !isSamePlace(look.url, url);
  const needed = hasSigns ? SHARED_WORDS.ifTurnedAway : SHARED_WORDS.otherwise;
  return (
    (isSamePlace(look.url, stranger.url) && shareOfWords(look, stranger) >= needed) ||
    (look.asksForPassword && stranger.asksForPassword)
  );
}

/** An app that still has a dead token draws its frame, which a stranger never sees, and is refused its data. */
export function isMostlyRefused({ refused, answered }: Look, stranger: Look): boolean {
  return refused.length > 0 && refused.length >= answered.filter((name) => !stranger.answered.includes(name)).length;
}

export function resembles(look: Look, stranger: Look, url: string): boolean {
  return hasSameWords(look, stranger, url) || isMostlyRefused(look, stranger);
}
