import { unescape } from "node:querystring";
import type { BrowserContext, BrowserContextOptions, CDPSession, Page } from "playwright";
import type { CellTask } from "../../src/protocol/cell.js";
import { mockInPage } from "../mocks/in-page.js";
import { MockSet } from "../mocks/mock-set.js";
import { mockBehindRoutes, mockThroughProtocol } from "../mocks/network.js";
import type { CellRun } from "../thread/running-job.js";
import { Camera } from "../visual/camera.js";
import { AppWatch } from "./app-watch.js";
import type { Connection } from "./connection.js";
import { DiagnosticsLog } from "./diagnostics.js";
import { dismissInterruptions } from "./interruptions.js";
import { MainFrame } from "./main-frame.js";
import { noiseMatcher } from "./noise.js";
import { PageRuntime, runtimeScript } from "./page-runtime.js";
import { RequestLog } from "./requests.js";
import { watchScenarioRoutes } from "./scenario-routes.js";
import { ServerLink } from "./server-link.js";

/** A cell's page, and everything that watches it. */
export interface Session {
  context: BrowserContext;
  page: Page;
  cdp: CDPSession;
  runtime: PageRuntime;
  frame: MainFrame;
  mocks: MockSet;
  /** Absent unless the app's server intercepts its fetches for this cell. */
  server: ServerLink | undefined;
  requests: RequestLog;
  diagnostics: DiagnosticsLog;
  camera: Camera;
  appWatch: AppWatch;
}

function contextOptions({ cell, settings, auth }: CellTask): BrowserContextOptions {
  const { origin, username, password } = new URL(settings.baseURL);
  const { width, height, ...device } = cell.viewport;
  return {
    reducedMotion: "reduce",
    acceptDownloads: false,
    // Left in the URL, credentials would make the page's own fetch calls throw.
    httpCredentials: username ? { origin, username: unescape(username), password: unescape(password) } : undefined,
    ...cell.context,
    ...device,
    baseURL: cell.url,
    viewport: { width, height },
    colorScheme: cell.isDark ? "dark" : "light",
    storageState: auth?.storageState,
  };
}

async function setThemeCookies(context: BrowserContext, { cell }: CellTask): Promise<void> {
  const url = new URL(cell.url).origin;
  const cookies = Object.entries(cell.themeSetup.cookies ?? {}).map(([name, value]) => ({ name, value, url }));
  if (cookies.length > 0) await context.addCookies(cookies);
}

/** `mayRoute` says that user code will get the page early enough to add routes of its own. */
export async function openSession(run: CellRun, connection: Connection, mayRoute: boolean): Promise<Session> {
  const { task } = run;
  const page = await connection.openPage(contextOptions(task));
  const context = page.context();
  const mocks = new MockSet(task);
  const hasMocks = mocks.clues.length > 0;
  const isNoise = noiseMatcher(task.cell.ignore);
  const requests = new RequestLog(page, mocks, isNoise);
  const isLinked = task.settings.interception?.privateKey && (hasMocks || task.cell.purpose === "probe");
  const server = isLinked ? new ServerLink(task, mocks, requests) : undefined;
  const diagnostics = new DiagnosticsLog(page, { isNoise, mocks, server, theme: task.cell.themeSetup });
  const appWatch = new AppWatch(run, page);
  dismissInterruptions(page);
  if (hasMocks) mockInPage(page, mocks);

  const [cdp] = await Promise.all([
    context.newCDPSession(page),
    page.addInitScript(runtimeScript(task, mocks.clues)),
    setThemeCookies(context, task),
  ]);
  const frame = new MainFrame(run, page, cdp);
  frame.onDocument(() => requests.forgetDocument());
  await Promise.all([
    cdp.send("Page.enable"),
    hasMocks && mayRoute && mockBehindRoutes(context, mocks),
    mockThroughProtocol(cdp, mayRoute ? undefined : mocks, server, new URL(task.cell.url).origin),
  ]);
  if (mayRoute) for (const target of [page, context]) watchScenarioRoutes(target, requests);

  await server?.open();
  const runtime = new PageRuntime(cdp);
  const camera = new Camera(run, { page, cdp, frame, runtime });
  return { context, page, cdp, runtime, frame, mocks, server, requests, diagnostics, appWatch, camera };
}
