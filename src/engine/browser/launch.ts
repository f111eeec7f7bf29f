import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { BrowserServer, BrowserType, LaunchOptions } from "playwright";
import { BROWSER_FOLDER_PREFIX } from "../../report/output-paths.js";
import { ANY_CERTIFICATE_ON_LOOPBACK } from "../../shared/certificates.js";
import { firstLineOf, messageOf, StatecraftError } from "../../shared/errors.js";
import { removeFolder } from "../../shared/files.js";
import { playwright } from "../../shared/playwright.js";
import { TIMED_OUT, within } from "../../shared/time.js";
import type { TemporaryFolders } from "../temporary-folders.js";
import { Relay } from "./relay.js";
import type { RunningBrowser } from "./shared-browser.js";

const LAUNCH_TIMEOUT_MS = 60_000;
const CLOSE_TIMEOUT_MS = 700;
const KILL_TIMEOUT_MS = 10_000;

export const STABLE_PICTURES = [
  "--disable-smooth-scrolling",
  "--hide-scrollbars",
  // It repaints only what changed, so the same page could come out a shade different.
  "--disable-partial-raster",
  // A frame of another site stays in the page's process, where mocks reach it.
  "--disable-site-isolation-trials",
  // Animated images and SVG animations stay on their first frame. This flag replaces Playwright's own, which gives the page a mouse.
  "--blink-settings=imageAnimationPolicy=2,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

export function chromiumArgs(own: string[]): string[] {
  return [...STABLE_PICTURES, ANY_CERTIFICATE_ON_LOOPBACK, ...own];
}

interface Launch {
  type: BrowserType;
  executablePath: string;
  headed: boolean;
  /** For a browser that does not start. */
  hint: string;
  /** `folder` is removed with the browser. */
  optionsFor(folder: string): Promise<LaunchOptions>;
  addressesOf(server: BrowserServer, folder: string): RunningBrowser["address"];
}

export interface LaunchSettings {
  executablePath: string;
  args: string[];
  headed: boolean;
}

/** Playwright's launch errors bury the browser's own last words in a long log. */
function launchProblem(error: unknown): string {
  const output = new Set([...messageOf(error).matchAll(/\[pid=\d+\]\[err\] (.+)/g)].map((match) => match[1]));
  return [firstLineOf(error), ...[...output].slice(-3)].join("\n  ");
}

export function launchChromium(
  { executablePath, args, headed }: LaunchSettings,
  temporaryFolders: TemporaryFolders,
): Promise<RunningBrowser> {
  return launchServer(temporaryFolders, {
    type: playwright().chromium,
    executablePath,
    headed,
    hint: "Check browser.args, or run `statecraft install` for a browser that is known to work.",
    optionsFor: async () => ({ args: chromiumArgs(args) }),
    addressesOf(server, artifactsDir) {
      const [relay, name] = [new Relay(server.process()), randomUUID()];
      return () => ({ name, port: relay.open(), artifactsDir });
    },
  });
}

export async function launchServer(temporaryFolders: TemporaryFolders, launch: Launch): Promise<RunningBrowser> {
  const { type, executablePath, headed } = launch;
  // Named here, since Playwright does not tell where it would put traces that are still being recorded.
  const artifactsDir = await fs.mkdtemp(path.join(tmpdir(), BROWSER_FOLDER_PREFIX));
  const folders = [artifactsDir];
  async function cleanUp(): Promise<void> {
    await removeFolder(artifactsDir).catch(() => {});
    for (const folder of folders) temporaryFolders.forget(folder);
  }
  try {
    await temporaryFolders.add(artifactsDir);
    const server = await type.launchServer({
      artifactsDir,
      executablePath,
      ...(await launch.optionsFor(artifactsDir)),
      headless: !headed,
      host: "127.0.0.1",
      timeout: LAUNCH_TIMEOUT_MS,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    const profile = server
      .process()
      .spawnargs.find((arg) => arg.startsWith("--user-data-dir="))
      ?.replace(/^.*?=/, "");
    if (profile) {
      folders.push(profile);
      await temporaryFolders.add(profile);
    }
    return {
      address: launch.addressesOf(server, artifactsDir),
      stop: () => stopBrowser(server).finally(cleanUp),
    };
  } catch (cause) {
    await cleanUp();
    const hint = headed ? "--headed needs a display and a full browser. Try without it." : launch.hint;
    const message = `Could not start ${executablePath}: ${launchProblem(cause)}`;
    throw new StatecraftError("BROWSER_LAUNCH_FAILED", message, hint, { cause });
  }
}

/** Asks briefly, then kills: the profile is thrown away, and a hung browser would not answer. */
async function stopBrowser(server: BrowserServer): Promise<void> {
  await within(
    CLOSE_TIMEOUT_MS,
    server.close().catch(() => {}),
  );
  const outcome = await within(KILL_TIMEOUT_MS, server.kill());
  if (outcome !== TIMED_OUT) return;
  const message = `The browser (process ${server.process().pid}) would not close.`;
  throw new StatecraftError("BROWSER_CLOSE_FAILED", message, "End that process and scan again.");
}
