import { WORKER_STARTED_MARK, type PageView } from "../../common/page-messages.js";
import { questionsOpen } from "./network/thread.js";
import { bodiesBeingRead } from "./network/bodies.js";
import { awaitedChannel } from "./network/channels.js";
import { markFallback } from "./fallback.js";
import { hasAlert, hintsAtWaiting, isInView, looksUnfinished, visibleLines } from "./looks.js";
import { findHeldByMsw, watchMswHandlers } from "./network/msw.js";
import { becomesIdle, realNow, sleep } from "./native.js";
import { findAbandoned, listJustSent } from "./network/own-requests.js";
import { watchShadowRoots } from "./shadows.js";
import { readOutlook } from "./time/outlook.js";

const QUIET_MS = 50;
/** Time for what was just set off, such as a response or a timer, to show a first effect. */
const REACTION_MS = 25;
/** The thread is answered at least this often, so that it can watch its own deadline. */
const ROUND_MS = 250;
const WORKER_START_MS = 3000;
/** Without our script in it, a worker does not say when it has started. */
const UNPREPARED_START_MS = 1000;

let lastChangeAt = 0;
let changes = 0;
let startingWorkers = 0;
const registrations: ServiceWorkerRegistration[] = [];

function isVisibleChange({ target, type, attributeName, oldValue }: MutationRecord): boolean {
  if (type === "attributes" && (target as Element).getAttribute(attributeName ?? "") === oldValue) return false;
  return !(target instanceof HTMLTitleElement || target.parentNode instanceof HTMLTitleElement);
}

/** A worker that precaches a whole site, or computes for long, does not hold up the page. */
function awaitStart(started: Promise<unknown>): void {
  startingWorkers++;
  void Promise.race([started.catch(() => {}), sleep(WORKER_START_MS)]).then(() => {
    startingWorkers--;
    lastChangeAt = realNow();
  });
}

function watchWorkers(arePrepared: boolean): void {
  window.Worker = new Proxy(Worker, {
    construct(native, args, subclass): Worker {
      const worker = Reflect.construct(native, args, subclass) as Worker;
      const terminate = worker.terminate.bind(worker);
      awaitStart(
        new Promise<void>((resolve) => {
          worker.terminate = (): void => resolve(terminate());
          worker.addEventListener("error", () => resolve());
          worker.addEventListener("message", (event) => {
            if (event.data === WORKER_STARTED_MARK) resolve(event.stopImmediatePropagation());
          });
          if (!arePrepared) resolve(sleep(UNPREPARED_START_MS));
        }),
      );
      return worker;
    },
  });
}

/** An app that mocks its API with a service worker shows nothing, and requests nothing, until that is active. */
function watchServiceWorkers(container: ServiceWorkerContainer): void {
  const register = container.register.bind(container);
  container.register = (...args) => {
    const registering = register(...args);
    const activated = async (): Promise<void> => {
      const registration = await registering;
      registrations.push(registration);
      while (registration.installing ?? registration.active?.state === "activating") await sleep(10);
    };
    awaitStart(activated());
    return registering;
  };
}

/** Grows whenever the DOM changes. */
export function countChanges(): number {
  return changes;
}

export function watchActivity(areWorkersPrepared: boolean): void {
  const observer = new MutationObserver((records) => {
    markFallback(records);
    if (records.some(isVisibleChange)) [lastChangeAt, changes] = [realNow(), changes + 1];
  });
  const everything = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };
  observer.observe(document, everything);
  watchShadowRoots((root) => observer.observe(root, everything));
  watchWorkers(areWorkersPrepared);
  // A sandboxed frame throws at the mere question.
  if (window.origin === "null" || !("serviceWorker" in navigator)) return;
  watchServiceWorkers(navigator.serviceWorker);
  watchMswHandlers(navigator.serviceWorker);
}

function loadingResource(): string | undefined {
  if (questionsOpen > 0) return "a response that the state changes, or a message on a socket.";
  if (startingWorkers > 0) return "a worker to start.";
  const channel = awaitedChannel();
  if (channel) return `the first messages from ${channel}`;
  const image = [...document.images].find((candidate) => !candidate.complete && isInView(candidate));
  return image && `the image ${image.currentSrc || image.src}`;
}

/** A frame that small only runs a script, such as a tracker's or a login's. */
const LEAST_FRAME_PX = 20;

export async function awaitQuiet(wantsText: boolean, orphans: string[]): Promise<PageView> {
  const isSeen = window === window.top || Math.min(innerWidth, innerHeight) > LEAST_FRAME_PX;
  const endAt = realNow() + ROUND_MS;
  let isQuiet = !isSeen;
  await sleep(REACTION_MS);
  while (!isQuiet && realNow() < endAt) {
    const wait = lastChangeAt + QUIET_MS - realNow();
    if (wait > 0) await sleep(wait);
    // A framework may render for long without touching the DOM.
    isQuiet = (await becomesIdle(ROUND_MS)) && realNow() - lastChangeAt >= QUIET_MS;
  }
  const resource = loadingResource();
  const isCalm = isSeen && isQuiet && !resource;
  return {
    waitingFor: resource ?? (isQuiet ? undefined : "the page to stop changing."),
    isRestless: !resource && !isQuiet,
    looksUnfinished: isCalm && looksUnfinished(),
    hintsAtWaiting: isCalm && hintsAtWaiting(),
    bodiesBeingRead: bodiesBeingRead(),
    justSent: listJustSent(),
    abandoned: [...findAbandoned(orphans), ...findHeldByMsw()],
    isPrecaching: registrations.some(({ installing }) => installing),
    ...readOutlook(),
    lines: isCalm && wantsText ? visibleLines() : [],
    hasAlert: isCalm && wantsText && hasAlert(),
  };
}
