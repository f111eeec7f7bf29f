// Pure: what holding or failing one call did to a page.
import { hasLeftApp } from "../../../protocol/left-app.js";
import { keyOfCall, type Probe, type ProbedCall } from "../../../protocol/probe.js";
import { wordingOf, type Screen, type ScreenText } from "../../../shared/screen.js";
import { isSamePlace, placeOf } from "../../../shared/urls.js";
import type { ProbeResult } from "../probing/prober.js";
import { makes } from "./comparison.js";

const LOGIN_PLACE = /log-?_?in|sign-?_?in|\b(auth|sso)\b/i;

export interface Effect {
  leadsToLogin: boolean;
  /** The page's other reads that were then not made. */
  waiters: ProbedCall[];
  /** The page's other reads whose values then left the screen. */
  hidden: ProbedCall[];
  /** All that the page then said. */
  wording: string;
  /** Most of what is around the content was gone. */
  losesFrame: boolean;
  /** In its text, or only in how it looks. */
  changesContent: "text" | "look" | false;
  /** The call's values were there all the same, and nothing told of waiting or of a failure. */
  goesUnnoticed: boolean;
}

function spell(texts: ScreenText[], frame: Set<string>): string {
  return texts
    .map(({ text }) => wordingOf(text))
    .filter((wording) => !frame.has(wording))
    .toSorted()
    .join("\n");
}

function changesContent(before: Probe, after: Probe, frame: Set<string>): Effect["changesContent"] {
  const [was, is] = [before, after].map(({ screen }) => screen.texts.filter(({ isInFrame }) => !isInFrame)) as [
    ScreenText[],
    ScreenText[],
  ];
  if (spell(was, frame) !== spell(is, frame) || before.screen.isBusy !== after.screen.isBusy) return "text";
  // With the very same text, any other difference is not a clock's.
  const hasSameText = JSON.stringify(before.screen.texts) === JSON.stringify(after.screen.texts);
  return hasSameText && (before.look !== after.look || before.parts.join() !== after.parts.join()) && "look";
}

function losesFrame(before: Probe, after: Probe, frame: Set<string>): boolean {
  const data = new Set(before.calls.flatMap(({ shownIn }) => shownIn));
  const all = before.screen.texts.map(({ text }) => text);
  // With no frame to go by, whatever is not data stands for it.
  const fixed = (
    frame.size >= 3 ? all.filter((text) => frame.has(wordingOf(text))) : all.filter((text) => !data.has(text))
  ).map(wordingOf);
  const kept = new Set(after.screen.texts.map(({ text }) => wordingOf(text)));
  return fixed.filter((wording) => kept.has(wording)).length < fixed.length / 2;
}

function isHidden({ shownIn }: ProbedCall, after: Screen): boolean {
  const left = new Set(after.texts.map(({ text }) => wordingOf(text)));
  return shownIn.filter((text) => !left.has(wordingOf(text))).length > shownIn.length / 2;
}

function goesUnnoticed({ shownIn }: ProbedCall, before: Screen, after: Screen): boolean {
  const [was, is] = [before, after].map(({ texts }) => new Set(texts.map(({ text }) => wordingOf(text)))) as [
    Set<string>,
    Set<string>,
  ];
  const kept = shownIn.filter((text) => is.has(wordingOf(text)));
  return (
    kept.length > shownIn.length * 0.8 && after.isBusy === before.isBusy && [...is].every((wording) => was.has(wording))
  );
}

/** Gives nothing if the experiment did not come off. */
export function effectOf(
  call: ProbedCall,
  real: ProbeResult,
  trial: ProbeResult,
  frame: Set<string>,
): Effect | undefined {
  const [before, after] = [real.output, trial.output];
  if (hasLeftApp(trial))
    return {
      leadsToLogin: true,
      waiters: [],
      hidden: [],
      wording: "",
      losesFrame: true,
      changesContent: "text",
      goesUnnoticed: false,
    };
  if (!before || !after) return undefined;
  const isCall = (other: ProbedCall): boolean => keyOfCall(other) === keyOfCall(call);
  const answeredAt = before.calls.find(isCall)?.answeredAt ?? 0;
  const hasMoved = !isSamePlace(real.url, trial.url);
  return {
    leadsToLogin:
      (after.screen.asksForPassword && !before.screen.asksForPassword) ||
      (hasMoved && LOGIN_PLACE.test(placeOf(trial.url))),
    waiters: before.calls.filter(
      (other) =>
        !other.ruling && (call.isOnServer || other.startedAt > answeredAt) && !isCall(other) && !makes(after, other),
    ),
    hidden: before.calls.filter((other) => !other.ruling && !isCall(other) && isHidden(other, after.screen)),
    wording: spell(after.screen.texts, new Set()),
    losesFrame: losesFrame(before, after, frame),
    changesContent: hasMoved ? "text" : changesContent(before, after, frame),
    goesUnnoticed: !hasMoved && goesUnnoticed(call, before.screen, after.screen),
  };
}
