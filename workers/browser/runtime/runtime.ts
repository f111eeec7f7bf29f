// Bundled, and run in every frame before the app's own scripts.
import { RUNTIME_KEY, type RuntimeSettings } from "../../common/page-messages.js";
import { typeAsUserDoes } from "./bridged-typing.js";
import { realTimers } from "./native.js";
import {
  expectReplayedStreams,
  listBlockingRequests,
  reportFailedRequests,
  watchOwnRequests,
} from "./network/own-requests.js";
import { reviveAnyData } from "./network/any-data.js";
import { watchBodyReads } from "./network/bodies.js";
import { listBreakpoints, watchMediaQueries } from "./breakpoints.js";
import { watchChannels } from "./network/channels.js";
import { listClickables, pressClickable } from "./clickables/clickables.js";
import { watchClickListeners } from "./clickables/handlers.js";
import { limitConsole } from "./console-limit.js";
import { findOtherPanels, measurePage, pinBars, scrollMainTo } from "./extent.js";
import { applyStyles, finishHiding } from "./hide/hide.js";
import { findOverlays } from "./hide/overlays.js";
import { clickLink } from "./links.js";
import { awaitFonts, awaitLoad, watchFonts } from "./loading.js";
import { mask, selectorAt, unmask } from "./masks.js";
import { mockChannels } from "./network/mock-channels.js";
import { appsFetch } from "./network/fetch.js";
import { mockXhr } from "./network/mock-xhr.js";
import { followResize, steadyStep, stopMotion, watchObservers } from "./motion.js";
import { awaitQuiet, watchActivity } from "./quiet.js";
import { freezeRandom } from "./random.js";
import { listControlSelectors, pickReachable } from "./reach.js";
import { readPage } from "./read-page.js";
import { awaitCssSelector } from "./selector.js";
import { readScreen, revealAdded, revealText } from "./screen.js";
import { replaceSharedWorkers } from "./shared-workers.js";
import { areAlwaysFetched, noteMarkup } from "./sharing/markup.js";
import { enterCell, forgetTheming, holdLoad, judgeCell, leaveCell, watchForSharing } from "./sharing/sharing.js";
import { awaitStory, storyStatus, watchStory } from "./story.js";
import { readCopiedStream } from "./network/streams.js";
import { themeHint, watchThemeReads } from "./theme-hint.js";
import { applyTheme, seedStorage } from "./theme.js";
import { installClock } from "./time/clock.js";
import { installFrames } from "./time/frames.js";
import { runPageMotion } from "./time/overrun.js";
import { setPace } from "./time/pace.js";
import { watchPasswords } from "./passwords.js";
import { pauseBeforeAction, pauseBeforePresses } from "./time/pauses.js";
import { passBackOff, passTime } from "./time/run-ahead.js";
import { installTimers } from "./time/timers.js";
import { countSockets, limitWorkers } from "./unprepared-workers.js";
import { readInput, watchInput } from "./user-input.js";
import { readUses, watchUses } from "./uses.js";
import { muteClosing } from "./network/leaving.js";
import { guardSockets } from "./network/sockets.js";

const api = {
  areAlwaysFetched,
  enterCell,
  holdLoad,
  judgeCell,
  leaveCell,
  noteMarkup,
  awaitCssSelector,
  awaitFonts,
  awaitLoad,
  awaitQuiet,
  awaitStory,
  storyStatus,
  clickLink,
  countSockets,
  realTimers,
  listClickables,
  pressClickable,
  findOverlays,
  finishHiding,
  mask,
  passBackOff,
  passTime,
  pauseBeforeAction,
  listBlockingRequests,
  listBreakpoints,
  followResize,
  readCopiedStream,
  readPage,
  readScreen,
  revealAdded,
  revealText,
  measurePage,
  findOtherPanels,
  pinBars,
  scrollMainTo,
  selectorAt,
  setPace,
  readInput,
  readUses,
  pickReachable,
  listControlSelectors,
  runMotion: runPageMotion,
  steadyStep,
  stopMotion,
  themeHint,
  unmask,
};

export type RuntimeApi = typeof api;

export function install(settings: RuntimeSettings): void {
  Object.defineProperty(window, Symbol.for(RUNTIME_KEY), { value: api, configurable: true });
  if (!settings.isGuest) watchPasswords();
  limitConsole();
  if (settings.isGuarded) {
    guardSockets();
    muteClosing();
  }
  if (settings.watchesInput) watchInput();
  installClock(settings.frozenTime);
  pauseBeforePresses();
  watchUses();
  installTimers();
  installFrames();
  watchObservers();
  watchFonts();
  if (settings.unpreparedWorkers) {
    limitWorkers(settings.unpreparedWorkers === "refused");
    typeAsUserDoes();
    reportFailedRequests();
  }
  watchActivity(!settings.unpreparedWorkers);
  if (!settings.unpreparedWorkers) replaceSharedWorkers();
  setPace(settings.firstPace);
  if (settings.freezesRandom) freezeRandom();
  if (settings.isReplay) expectReplayedStreams();
  if (settings.sharedThemes) watchForSharing(settings.sharedThemes);
  if (window.origin !== settings.origin) {
    if (settings.isReplay) mockChannels(settings);
    return watchOwnRequests();
  }
  if (!settings.isGuest) applyTheme(settings.theme, forgetTheming);
  applyStyles(settings);
  // Beneath the mocks, since a channel that they hold is not to be waited for.
  watchChannels();
  if (settings.mockClues.length > 0 || settings.isReplay) mockChannels(settings);
  if (settings.mockClues.length > 0) mockXhr(settings);
  watchOwnRequests(appsFetch(settings));
  watchBodyReads();
  if (settings.hasAnyData) reviveAnyData();
  if (window !== window.top) return;
  seedStorage(settings);
  if (settings.watchesClickListeners) watchClickListeners();
  if (settings.isStory) watchStory();
  watchThemeReads();
  watchMediaQueries();
}
