// Bundled, and run in every worker before its own script. Its time is stepped with the page's.
import {
  RUNTIME_KEY,
  WORKER_STARTED_MARK,
  type Pace,
  type PageView,
  type RuntimeSettings,
} from "../../common/page-messages.js";
import { becomesIdle, nextFrame, sleep } from "./native.js";
import { mockChannels } from "./network/mock-channels.js";
import { expectReplayedStreams, listJustSent, watchOwnRequests } from "./network/own-requests.js";
import { guardSockets } from "./network/sockets.js";
import { questionsOpen } from "./network/thread.js";
import { freezeRandom } from "./random.js";
import { actAsSharedWorker } from "./shared-workers.js";
import { clock, installClock } from "./time/clock.js";
import { installFrames } from "./time/frames.js";
import { finishMotion, runMotion } from "./time/motion-span.js";
import { readOutlook } from "./time/outlook.js";
import { setPace } from "./time/pace.js";
import { passBackOff, passTime } from "./time/run-ahead.js";
import { installTimers } from "./time/timers.js";

const FRAME_TIMEOUT_MS = 200;
const IDLE_TIMEOUT_MS = 250;

let shownAt = clock.time;

async function steadyStep(span: number): Promise<boolean> {
  setPace("steady");
  if (span > 0) await finishMotion(span);
  if (shownAt === clock.time) return false;
  shownAt = clock.time;
  // What it has drawn on an offscreen canvas reaches the page with its next frame.
  await Promise.race([nextFrame().then(nextFrame), sleep(FRAME_TIMEOUT_MS)]);
  return true;
}

/** Once it has dealt with the messages that it has. */
async function awaitQuiet(): Promise<Partial<PageView>> {
  await becomesIdle(IDLE_TIMEOUT_MS);
  const waitingFor = questionsOpen > 0 ? "a message on a socket." : undefined;
  return { waitingFor, justSent: listJustSent(), ...readOutlook() };
}

const api = {
  awaitQuiet,
  passBackOff,
  passTime,
  runMotion,
  setPace,
  steadyStep,
  stopMotion: (): void => setPace("still"),
};

export function install(settings: RuntimeSettings, pace: Pace, isPagesOwn: boolean): void {
  Object.defineProperty(self, Symbol.for(RUNTIME_KEY), { value: api });
  if (settings.isGuarded) guardSockets();
  if (settings.isReplay) {
    mockChannels(settings);
    expectReplayedStreams();
  }
  // A service worker's timers keep it and its caches alive, and draw nothing.
  if ("ServiceWorkerGlobalScope" in self) return;
  const tellParent = self.postMessage.bind(self);
  // A worker's own workers have nobody to keep this from their parent.
  if (isPagesOwn) void sleep(0).then(() => tellParent(WORKER_STARTED_MARK));
  actAsSharedWorker();
  installClock(settings.frozenTime);
  installTimers();
  installFrames();
  setPace(pace);
  watchOwnRequests();
  if (settings.freezesRandom) freezeRandom();
}
