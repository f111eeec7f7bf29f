// Starts Firefox or WebKit. Threads reach these through Playwright's own server.
import fs from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { LaunchOptions } from "playwright";
import { BROWSER_TITLES } from "../../shared/browsers.js";
import { playwright } from "../../shared/playwright.js";
import type { TemporaryFolders } from "../temporary-folders.js";
import type { OtherBrowser } from "./find-browser.js";
import type { Preferences } from "./firefox-preferences.js";
import { launchServer } from "./launch.js";
import type { RunningBrowser } from "./shared-browser.js";

const BRIDGE = new URL("../../../workers/firefox/bridge.js", import.meta.url);

interface Settings extends OtherBrowser {
  preferences: Preferences | undefined;
  headed: boolean;
}

/** Playwright starts the bridge as if it were Firefox, and so its own profile is of no use. */
async function throughBridge(
  { executablePath, preferences = {}, headed }: Settings,
  folder: string,
): Promise<LaunchOptions> {
  const profile = path.join(folder, "profile");
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  await fs.mkdir(profile);
  await fs.writeFile(path.join(profile, "user.js"), lines.join(""));
  const args = [
    "--remote-debugging-port=0",
    "--remote-allow-system-access",
    "--no-remote",
    "--profile",
    profile,
    ...(headed ? [] : ["--headless"]),
  ];
  return {
    channel: "moz-firefox",
    executablePath: process.execPath,
    ignoreDefaultArgs: true,
    args: [fileURLToPath(BRIDGE), executablePath, ...args],
  };
}

export function launchOtherBrowser(settings: Settings, temporaryFolders: TemporaryFolders): Promise<RunningBrowser> {
  const { name, executablePath, isStock, preferences, headed } = settings;
  return launchServer(temporaryFolders, {
    type: playwright()[name],
    executablePath,
    headed,
    hint: `Run \`statecraft install ${name}\` for a ${BROWSER_TITLES[name]} that is made for Playwright.`,
    optionsFor: async (folder) => (isStock ? throughBridge(settings, folder) : { firefoxUserPrefs: preferences }),
    addressesOf: (server) => () => ({ endpoint: server.wsEndpoint(), options: {}, browser: name, isBridged: isStock }),
  });
}
