import { unescape } from "node:querystring";
import type { BrowserContext, BrowserContextOptions, Page } from "playwright";
import type { JobTask } from "../../src/protocol/messages.js";
import type { Environment } from "../../src/report/environment.js";
import { Driver } from "../driver/driver.js";
import { InputLog } from "../inputs/input-log.js";
import { mockInPage } from "../mocks/in-page.js";
import { mockMatcher } from "../mocks/match.js";
import { MockSet } from "../mocks/mock-set.js";
import { mockBehindRoutes, mockThroughDriver, toPageRequest } from "../mocks/network.js";
import type { RunningJob } from "../thread/running-job.js";
import { AppWatch } from "./app-watch.js";
import type { Connection } from "./connection.js";
import { DiagnosticsLog } from "./diagnostics.js";
import { dismissInterruptions } from "./interruptions.js";
import { catchListenerErrors } from "./listener-errors.js";
import { MainFrame } from "./main-frame.js";
import { noiseMatcher } from "./noise.js";
import { OutageLog } from "./outages.js";
import { installScript, PageRuntime, runtimeSettings } from "./page-runtime.js";
import { isBackground, isTransport } from "./request-kinds.js";
import { RequestLog } from "./requests.js";
import { watchScenarioRoutes } from "./scenario-routes.js";
import { ServerLink } from "./server-link.js";
import { WriteGuard } from "./write-guard.js";

/** A job's page, and everything that watches it. */
export interface Session {
  context: BrowserContext;
  page: Page;
  driver: Driver;
  environment: Environment;
  runtime: PageRuntime;
  frame: MainFrame;
  mocks: MockSet;
  /** Absent unless the app's server intercepts its fetches for this cell. */
  server: ServerLink | undefined;
  requests: RequestLog;
  outages: OutageLog;
  inputs: InputLog;
  diagnostics: DiagnosticsLog;
  appWatch: AppWatch;
  /** Absent where writes may go out. */
  writes: WriteGuard | undefined;
  /** When and where the first step was taken. */
  firstStep?: { takenAt: number; url: string };
  /** In CSS pixels, once readiness has unfolded the page for a full-page picture. */
  fullHeight?: number;
  /** Readiness has waited until the page had nothing more to show. */
  hasSettled?: boolean;
  /** Readiness has scrolled to where the data of a derived state would be. */
  isAtData?: boolean;
}

export interface SessionOptions {
  /** User code will get the page early enough to add routes of its own. */
  mayRoute: boolean;
  /** User code will wait for the page before readiness does. */
  isDriven?: boolean;
  isTraced?: boolean;
  /** Keep the answers to the page's requests, and to its server's fetches. */
  recordsRealAnswers?: boolean;
}

function contextOptions({ visit, settings, auth }: JobTask): BrowserContextOptions {
  const { origin, username, password } = new URL(settings.baseURL);
  const { width, height, ...device } = visit.viewport;
  return {
    reducedMotion: "reduce",
    acceptDownloads: false,
    // Left in the URL, credentials would make the page's own fetch calls throw.
    httpCredentials: username ? { origin, username: unescape(username), password: unescape(password) } : undefined,
    ...visit.context,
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
  const { mayRoute, isDriven = false, isTraced = false, recordsRealAnswers = false } = options;
  const { task } = run;
  const { page, environment } = await connection.openPage(contextOptions(task), isTraced);
  const context = page.context();
  for (const source of [page, context])
    catchListenerErrors(run, source, task.visit.scenario ? "HOOK_FAILED" : "INTERNAL_ERROR");
  const mocks = new MockSet(task);
  const hasMocks = mocks.clues.length > 0;
  const isNoise = noiseMatcher(task.visit.ignore);
  const writes = task.visit.blocksWrites ? new WriteGuard(run, page) : undefined;
  const requests = new RequestLog(page, mocks, isNoise, task.visit.longPolls);
  const outages = new OutageLog(page, (request) => {
    const isMocked =
      mocks.causedFailureOf(request.url) ||
      mocks.holds(request) ||
      writes?.hasStopped(request.url) ||
      server?.hasForcedFailure;
    return isMocked || isNoise(request.url) || task.visit.data.exclude.some((matcher) => mockMatcher(matcher)(request));
  });
  const server: ServerLink | undefined = task.settings.interception?.privateKey
    ? new ServerLink(task, { mocks, requests, outages }, recordsRealAnswers)
    : undefined;
  const inputs = new InputLog(task, page, {
    mocks,
    server,
    isNoise,
    isHeld: (request) => requests.isHeldByScenario(request) || Boolean(writes?.hasStopped(request.url())),
    isIncidental(request) {
      const sent = toPageRequest(request);
      return isNoise(sent.url) || sent.type === "ping" || (isBackground(sent) && !isTransport(sent));
    },
  });
  const diagnostics = new DiagnosticsLog(page, { isNoise, mocks, server, writes, theme: task.visit.themeSetup });
  const appWatch = new AppWatch(run, page);
  dismissInterruptions(page, (text) => diagnostics.noteDialog(text));
  if (hasMocks) mockInPage(page, mocks);

  const settings = runtimeSettings(task, mocks.clues, isDriven);
  const [driver] = await Promise.all([
    Driver.attach(page),
    page.addInitScript(installScript("page", settings)),
    setThemeCookies(context, task),
  ]);
  catchListenerErrors(run, driver.events, "INTERNAL_ERROR");
  const frame = new MainFrame(run, page);
  frame.onDocument(() => {
    requests.forgetDocument();
    outages.forgetDocument();
    inputs.forgetDocument();
  });
  const runtime = new PageRuntime(page, driver, settings);
  await writes?.start(context, runtime);
  await Promise.all([
    runtime.prepareWorkers(),
    driver.watchDocuments((document) => frame.noteDocument(document)),
    recordsRealAnswers && driver.bodies.start(),
    hasMocks && mayRoute && mockBehindRoutes(context, mocks),
    mockThroughDriver(driver, mayRoute ? undefined : mocks, server),
  ]);
  if (mayRoute)
    for (const target of [page, context]) watchScenarioRoutes(target, { requests, outages, inputs, writes });

  await server?.open();
  return {
    context,
    page,
    driver,
    environment,
    runtime,
    frame,
    mocks,
    server,
    requests,
    outages,
    inputs,
    diagnostics,
    appWatch,
    writes,
  };
}
