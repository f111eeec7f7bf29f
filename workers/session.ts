import { unescape } from "node:querystring";
import type { BrowserContext, BrowserContextOptions, CDPSession, Page } from "playwright";
import type { CellTask } from "../src/contracts/cell.js";
import { AppWatch } from "./app-watch.js";
import { Camera } from "./camera.js";
import type { CellRun } from "./cell-run.js";
import type { Connection } from "./connection.js";
import { DiagnosticsLog } from "./diagnostics.js";
import { dismissInterruptions } from "./interruptions.js";
import { MainFrame } from "./main-frame.js";
import { DROPPED_ERRORS_MARK, limitConsole } from "./page/console-limit.js";
import { applyTheme } from "./page/theme.js";

/** A cell's page, and everything that watches it. */
export interface Session {
  context: BrowserContext;
  page: Page;
  cdp: CDPSession;
  frame: MainFrame;
  diagnostics: DiagnosticsLog;
  camera: Camera;
  appWatch: AppWatch;
}

function contextOptions({ cell, settings }: CellTask): BrowserContextOptions {
  const { origin, username, password } = new URL(settings.baseURL);
  return {
    baseURL: cell.url,
    viewport: cell.viewport,
    colorScheme: cell.theme === "dark" ? "dark" : "light",
    reducedMotion: "reduce",
    acceptDownloads: false,
    // Left in the URL, credentials would make the page's own fetch calls throw.
    httpCredentials: username ? { origin, username: unescape(username), password: unescape(password) } : undefined,
  };
}

export async function openSession(run: CellRun, connection: Connection): Promise<Session> {
  const page = await connection.openPage(contextOptions(run.task));
  const context = page.context();
  const diagnostics = new DiagnosticsLog(page);
  const appWatch = new AppWatch(run, page);
  dismissInterruptions(page);
  const [cdp] = await Promise.all([
    context.newCDPSession(page),
    page.addInitScript(limitConsole, DROPPED_ERRORS_MARK),
    page.addInitScript(applyTheme, run.task.cell.theme),
  ]);
  const frame = new MainFrame(run, page, cdp);
  await cdp.send("Page.enable");
  return { context, page, cdp, frame, diagnostics, appWatch, camera: new Camera(run.task, { page, cdp, frame }) };
}
