// Pure: compares how a visit ended with how it ends for a signed-out visitor. It reads no words and no names.
import type { Look } from "../../protocol/login.js";
import { isSamePlace, originOf, placeOf } from "../../shared/urls.js";

/** A page that turns its visitor away may add a notice, such as that the session has expired. */
const SHARED_WORDS = { ifTurnedAway: 0.5, otherwise: 1 };

/** As much as a "Please sign in" has to say. */
const MAX_BARE_TEXTS = 8;
const MAX_NOTICE_TEXTS = 5;

export function isBare({ wordings }: Look): boolean {
  return wordings.length > 0 && wordings.length <= MAX_BARE_TEXTS;
}

export function isSparse({ content }: Look): boolean {
  return content.wordings.length <= MAX_BARE_TEXTS;
}

/** "Your session has expired" is a page that no stranger gets, with nothing left of the app. */
export function hasNothingOf(look: Look, signedIn: Look): boolean {
  return isBare(look) && signedIn.wordings.length > 1 && shareOfWords(look, signedIn) === 0;
}

function shareOfWords(a: { wordings: string[] }, b: { wordings: string[] }): number {
  const all = new Set([...a.wordings, ...b.wordings]).size;
  return all === 0 ? 1 : (a.wordings.length + b.wordings.length - all) / all;
}

/** A line that changes by itself, such as a tip, keeps two visits of one page from being the same. */
export function isNearly(look: Look, stranger: Look): boolean {
  return look.content.wordings.length > 0 && shareOfWords(look.content, stranger.content) >= SHARED_WORDS.ifTurnedAway;
}

export function isNearerTo(look: Look, stranger: Look, signedIn: Look): boolean {
  return shareOfWords(look, stranger) > shareOfWords(look, signedIn);
}

/** "Your session has expired" inside the app's frame: a few words, and a link to where a stranger is asked for a password. */
function pointsToLogin({ content }: Look, stranger: Look, url: string): boolean {
  const isLogin = stranger.asksForPassword && !isSamePlace(stranger.url, url) && placeOf(stranger.url) !== "/";
  return (
    isLogin &&
    content.wordings.length <= MAX_NOTICE_TEXTS &&
    content.links.some((link) => isSamePlace(link, stranger.url))
  );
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
  return hasSameWords(look, stranger, url) || isMostlyRefused(look, stranger) || pointsToLogin(look, stranger, url);
}

/** Even with no page to compare that is known to be signed in. */
export function isPlainlyOut(look: Look, stranger: Look, url: string): boolean {
  return (isTurnedAway(look, url) && hasSameWords(look, stranger, url)) || pointsToLogin(look, stranger, url);
}
