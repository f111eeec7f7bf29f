// The page's side of a shared load: it is held once a cell is pictured, turned into the next, and judged.
import type { Theme } from "../../../../src/config/schema/themes.js";
import type { Dependence } from "../../../../src/protocol/sharing.js";
import type { ThemeMarks } from "../../../common/theme-marks.js";
import { hintsAtWaiting, looksUnfinished } from "../looks.js";
import { unmask } from "../masks.js";
import { finishBriefAnimations, resumeMotion } from "../motion.js";
import { becomesIdle, nextFrame, sleep } from "../native.js";
import { everyElement } from "../reach.js";
import { paintedRoots } from "../shadows.js";
import { replaceTheme } from "../theme.js";
import { listFrameRequests } from "../time/frames.js";
import { setPace } from "../time/pace.js";
import { listTimers } from "../time/timers.js";
import { setRecording } from "./calls.js";
import { dependence, findStaleRead, notePicturedAnswers } from "./evidence.js";
import { endHistory, findOtherHistory, forgetRestyling, noteFirstLooks, watchHistory } from "./history.js";
import { watchLayout } from "./layout.js";
import { setShielded, wasToldOfOtherViews, watchListeners, watchViewsAnew } from "./listeners.js";
import { hasKeptImage, noteImages, scrollBack } from "./markup.js";
import { OWN_ATTRIBUTES, takeSnapshot } from "./snapshot.js";
import { watchStyles } from "./styles.js";
import { forgetOwnChanges, notePagesChanges, watchThemeMarks } from "./theme-marks.js";

const IDLE_TIMEOUT_MS = 250;
/** A transition that is cut short may start one in each child that inherits from it. */
const MAX_TRANSITION_ROUNDS = 20;

let marks: ThemeMarks = { attributes: [], classes: [] };
let snapshot = "";
let first: { size: string; waits: string } | undefined;
/** The timers and frames that the page waited for when its last cell was done. */
let plannedWork: unknown[] | undefined;

const sizeNow = (): string => [innerWidth, innerHeight].join();
const waitsNow = (): string => [looksUnfinished(), hintsAtWaiting()].join();
const listPlannedWork = (): unknown[] => [...listTimers(), ...listFrameRequests()];

export function watchForSharing(themeMarks: ThemeMarks): void {
  marks = themeMarks;
  watchLayout();
  watchStyles();
  watchThemeMarks(marks);
  watchListeners();
  watchHistory();
}

/** Call it once the first cell's theme is on. */
export function forgetTheming(): void {
  forgetOwnChanges();
  forgetRestyling();
}

/** For the first cell, once it is checked. What is read from here on is a hook's or our own. */
export function holdLoad(): Dependence {
  setRecording(false);
  snapshot = takeSnapshot(marks);
  notePagesChanges();
  endHistory();
  return dependence;
}

/** Takes off what the last picture needed. False if the page is no longer as it loaded. */
export function leaveCell(): boolean {
  setPace("still");
  setShielded(true);
  unmask();
  for (const name of OWN_ATTRIBUTES) for (const element of everyElement(`[${name}]`)) element.removeAttribute(name);
  resumeMotion();
  scrollBack();
  if (!first) {
    notePicturedAnswers();
    noteFirstLooks();
    first = { size: sizeNow(), waits: waitsNow() };
  }
  noteImages();
  plannedWork ??= listPlannedWork();
  setRecording(true);
  return takeSnapshot(marks) === snapshot;
}

function skipTransitions(): void {
  for (let round = 0; round < MAX_TRANSITION_ROUNDS; round++) {
    const running = paintedRoots().flatMap((root) =>
      root.getAnimations().filter((each) => "transitionProperty" in each),
    );
    if (running.length === 0) return;
    for (const transition of running) transition.cancel();
  }
}

/** A frame out of sight is not drawn. */
function draw(): Promise<unknown> {
  return window === top ? nextFrame() : Promise.race([nextFrame(), sleep(IDLE_TIMEOUT_MS)]);
}

/**
 * Call it once the window is set for the cell, with its `theme` if that is new, and its `size` if that is not the first
 * cell's. Gives why the page would have loaded differently there.
 */
export async function enterCell(
  theme: Theme | null,
  size: { width: number; height: number } | null,
): Promise<string | null> {
  notePagesChanges();
  if (theme) replaceTheme(theme);
  forgetOwnChanges();
  if (size && window === top) while (sizeNow() !== [size.width, size.height].join()) await nextFrame();
  skipTransitions();
  const isResized = size !== null || sizeNow() !== first?.size;
  const stale = findStaleRead(isResized) ?? findOtherHistory(isResized);
  if (stale) return stale;
  if (size) watchViewsAnew();
  await draw();
  if (finishBriefAnimations()) await draw();
  await becomesIdle(IDLE_TIMEOUT_MS);
  return waitsNow() === first?.waits ? null : "A spinner or the like is in view in only some cells.";
}

function findDoubt(isResized: boolean): string | undefined {
  if (takeSnapshot(marks) !== snapshot || listPlannedWork().some((work) => !plannedWork?.includes(work)))
    return "The page changes once it is shown in another viewport or theme.";
  if (isResized && wasToldOfOtherViews()) return "A script watches what is in view, which differs.";
  return hasKeptImage() ? "The browser would have fetched other images." : undefined;
}

/** Call it once the cell is checked. `doubt` is why its picture may not be the one of a load of its own. */
export function judgeCell(isResized: boolean): { doubt: string | undefined; dependence: Dependence } {
  setRecording(false);
  setShielded(false);
  const doubt = findDoubt(isResized);
  plannedWork = undefined;
  return { doubt, dependence };
}
