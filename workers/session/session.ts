import { unescape } from "node:querystring";
import type { BrowserContext, BrowserContextOptions, Page } from "playwright";
import { borrowedPage } from "../../src/protocol/browser-address.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { browserFor } from "../../src/protocol/visit.js";
import type { Environment } from "../../src/report/environment.js";
import { restoreKeys } from "../../src/shared/browser-keys.js";
import { isLoopback } from "../../src/shared/certificates.js";
import { ChromiumDriver } from "../driver/chromium/chromium-driver.js";
import { internalsOf, type Driver } from "../driver/driver.js";
import { amendRequests } from "../driver/portable/amend-requests.js";
import { findGap } from "../driver/portable/gaps.js";
import { PortableDriver } from "../driver/portable/portable-driver.js";
import { InputLog } from "../inputs/input-log.js";
import { mockMatcher } from "../mocks/match.js";
import type { MockSet } from "../mocks/mock-set.js";
import { adaptPage } from "../network/adapters/page.js";
import { ServerLink } from "../network/adapters/server.js";
import { Network } from "../network/network.js";
import type { IsExcused } from "../network/outages.js";
import { PendingRequests } from "../network/pending.js";
import type { RunningJob } from "../thread/running-job.js";
import { AppWatch } from "./app-watch.js";
import { warnOfCertificates } from "./certificates.js";
import type { Connection } from "./connection.js";
import { DiagnosticsLog } from "./diagnostics.js";
import { dismissInterruptions } from "./interruptions.js";
import { catchListenerErrors } from "./listener-errors.js";
import { MainFrame } from "./main-frame.js";
import { enterMode, modeOf } from "./mode.js";
import { noiseMatcher } from "./noise.js";
import { OwnBlocks } from "./own-blocks.js";
import { installScript, PageRuntime, runtimeSettings } from "./page-runtime.js";
import { notePasswords } from "./passwords.js";
import { mayLoseHonesty, plugIn } from "./plug-in.js";
import { noteRefusedAnswers } from "./refused-answers.js";
import { watchUnpreparedWorkers } from "./unprepared-workers.js";

/** A job's page, and everything that watches it. */
export interface Session {
  context: BrowserContext;
  page: Page;
  driver: Driver;
  environment: Environment;
  runtime: PageRuntime;
  frame: MainFrame;
  network: Network;
  mocks: MockSet;
  /** Absent unless the app's server intercepts its fetches for this cell. */
  server: ServerLink | undefined;
  requests: PendingRequests;
  /** The config says that the page does without this request, or that a failure of it means nothing. */
  isExcused: IsExcused;
  inputs: InputLog;
  diagnostics: DiagnosticsLog;
  appWatch: AppWatch;
  /** When and where the first step was taken. */
  firstStep?: { takenAt: number; url: string };
  /** In CSS pixels, once readiness has unfolded the page for a full-page picture. */
  fullHeight?: number;
  /** Readiness has waited until the page had nothing more to show. */
  hasSettled?: boolean;
  /** Readiness has scrolled to where the data of a derived state would be. */
  isAtData?: boolean;
  /** Readiness has moved the page's clock by what the page showed, which another viewport may not. */
  hasWaitedByLooks?: boolean;
  /** Readiness calls it once the page has loaded, and before it scrolls it for the picture. */
  beforeScrolling?: (() => Promise<void>) | undefined;
}

export interface SessionOptions {
  /** Something will be done in the page that its visit does not tell of. */
  willAct?: boolean;
  /** User code will wait for the page before readiness does. */
  isDriven?: boolean;
  isTraced?: boolean;
  /** Keep the answers to the page's requests, and to its server's fetches. */
  recordsRealAnswers?: boolean;
}

function contextOptions({ visit, settings, auth, recording }: JobTask): BrowserContextOptions {
  const { origin, username, password } = new URL(settings.baseURL);
  const { width, height, ...device } = visit.viewport;
  return {
    reducedMotion: "reduce",
    acceptDownloads: false,
    // Left in the URL, credentials would make the page's own fetch calls throw.
    ...(username && { httpCredentials: { origin, username: unescape(username), password: unescape(password) } }),
    // It decides when "today" began, in the requests and on the screen.
    ...(recording?.replay && { timezoneId: recording.replay.timeZone }),
    // Chromium has a flag for this.
    ...(browserFor(visit) !== "chromium" &&
      origin.startsWith("https") &&
      isLoopback(origin) && { ignoreHTTPSErrors: true }),
    ...visit.context,
    ...modeOf(visit)?.context,
    ...device,
    baseURL: visit.url,
    viewport: { width, height },
    colorScheme: visit.isDark ? "dark" : "light",
    storageState: auth?.storageState,
  };
}

async function setThemeCookies(context: BrowserContext, { visit }: JobTask): Promise<void> {
  const url = new URL(visit.url).origin;
  const cookies = Object.entries(visit.themeSetup.cookies ?? {}).map(([name, value]) => ({ name, value, url }));
  if (cookies.length > 0) await context.addCookies(cookies);
}

export async function openSession(run: RunningJob, connection: Connection, options: SessionOptions): Promise<Session> {
  const { willAct = false, isDriven = false, isTraced = false, recordsRealAnswers = false } = options;
  const { task } = run;
  const portable = "endpoint" in task.browser && task.browser.browser !== "chromium" ? task.browser : undefined;
  const gap = portable && findGap(portable, contextOptions(task), modeOf(task.visit)?.fontScale);
  if (gap) {
    run.giveUp(gap);
    throw new Error(gap);
  }
  const { page, environment } = await connection.openPage(contextOptions(task), isTraced);
  const context = page.context();
  if (portable?.isBridged) amendRequests(context);
  if (task.auth?.keys?.length) await restoreKeys(context, new URL(task.visit.url).origin, task.auth.keys);
  for (const source of borrowedPage(task.browser) ? [] : [page, context])
    catchListenerErrors(run, source, task.visit.scenario ? "HOOK_FAILED" : "INTERNAL_ERROR");
  const network = new Network(run);
  const { log, mocks } = network;
  log.listenTo(page);
  if (portable?.isBridged) noteRefusedAnswers(page, log);
  const isNoise = noiseMatcher(task.visit.ignore);
  const requests = new PendingRequests(log, isNoise, task.visit.longPolls);
  const server = task.settings.interception?.privateKey && new ServerLink(task, network, recordsRealAnswers);
  const isExcused: IsExcused = (request) =>
    Boolean(server?.hasForcedFailure) ||
    mocks.makesAnonymous(request) ||
    isNoise(request.url) ||
    task.visit.data.exclude.some((matcher) => mockMatcher(matcher)(request));
  const inputs = new InputLog(task, page, { log, server, isNoise, recordedPages: network.replayer?.shelf.used });
  const appWatch = new AppWatch(run, log);
  const frame = new MainFrame(run, page, log);
  notePasswords(page, run);
  warnOfCertificates(run, log);

  const mustHoldBack = network.isGuarded && (willAct || mayLoseHonesty(task, network));
  // Only the bridge shows a socket before it opens.
  const unpreparedWorkers = portable && (mustHoldBack && !portable.isBridged ? "refused" : "allowed");
  const settings = runtimeSettings(task, network, { isDriven, unpreparedWorkers });
  const [driver] = await Promise.all([
    portable ? new PortableDriver(page) : ChromiumDriver.attach(page),
    page.addInitScript(installScript("page", settings)),
    adaptPage(page, network, !portable && !("borrowed" in task.browser)),
    setThemeCookies(context, task),
    server?.open(),
  ]);
  if (driver.internals) catchListenerErrors(run, driver.internals.events, "INTERNAL_ERROR");
  const runtime = new PageRuntime(page, driver, settings);
  if (portable) watchUnpreparedWorkers(run, { page, network, runtime }, mustHoldBack);
  const blocks = new OwnBlocks(run, log, requests, runtime);
  network.beforeBlock = (exchange) => blocks.prepare(exchange);
  const isDueToBlock = (text: string): boolean => blocks.explain(text);
  const diagnostics = new DiagnosticsLog(page, {
    isNoise,
    network,
    server,
    isDueToBlock,
    theme: task.visit.themeSetup,
    modeAttributes: modeOf(task.visit)?.attributes ?? [],
  });
  dismissInterruptions(page, (text) => diagnostics.noteDialog(text));
  await Promise.all([
    plugIn(network, task, { page, driver, runtime, server, inputs, mustHoldBack }),
    enterMode(page, driver, task.visit),
    runtime.prepareWorkers(network),
    driver.watchDocuments((document) => frame.noteDocument(document)),
    (recordsRealAnswers || (task.recording && !task.recording.replay)) && internalsOf(driver).bodies.start(),
  ]);
  const watchers = { frame, network, mocks, server, requests, isExcused, inputs, diagnostics, appWatch };
  return { context, page, driver, environment, runtime, ...watchers };
}
