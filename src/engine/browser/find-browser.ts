import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import which from "which";
import { BROWSER_TITLES } from "../../shared/browsers.js";
import { StatecraftError } from "../../shared/errors.js";
import { playwright } from "../../shared/playwright.js";
import { withForwardSlashes } from "../../shared/user-paths.js";

const HEADLESS_SHELLS = ["chromium-headless-shell", "chrome-headless-shell", "headless_shell"];
const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];

export interface BrowserChoice {
  headed: boolean;
  executablePath?: string | undefined;
  /** What a relative `executablePath` starts from. */
  configFolder?: string;
}

function installedApplications(): string[] {
  if (process.platform === "darwin") {
    return ["Chromium", "Google Chrome", "Microsoft Edge"].flatMap((app) =>
      ["/", homedir()].map((root) => path.join(root, `Applications/${app}.app/Contents/MacOS/${app}`)),
    );
  }
  const roots = [process.env.LOCALAPPDATA, process.env.PROGRAMFILES, process.env["PROGRAMFILES(X86)"]];
  return [
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
  ].flatMap((app) => roots.flatMap((root) => (root ? path.join(root, app) : [])));
}

function onPath(name: string): string | undefined {
  // On Windows, Node refuses to start a .cmd or .bat file without a shell.
  return which.sync(name, { nothrow: true, pathExt: ".EXE" }) ?? undefined;
}

function namedBrowser(setting: string, name: string, folder: string, browser?: string): string {
  const file = path.resolve(folder, withForwardSlashes(name));
  const found = existsSync(file) ? file : onPath(name);
  if (found) return found;
  const hint = `Correct ${setting}, or remove it and run \`statecraft install${browser ? ` ${browser}` : ""}\`.`;
  throw new StatecraftError("BROWSER_NOT_FOUND", `${setting} names ${name}, which does not exist.`, hint);
}

/** Playwright keeps its headless shell beside its full Chromium, and has no public way to ask for it. */
function playwrightBuilds(fullChromium: string, headed: boolean): string[] {
  const [, root, revision] = /^(.*)[\\/]chromium-(\d+)[\\/]/.exec(fullChromium) ?? [];
  if (headed || !root) return [fullChromium];
  const folder = path.join(root, `chromium_headless_shell-${revision}`);
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const shells = files.filter((file) => /[\\/](chrome-headless-shell|headless_shell)(\.exe)?$/.test(file));
  return [...shells.map((file) => path.join(folder, file)), fullChromium];
}

export async function findBrowser({ headed, executablePath, configFolder = "." }: BrowserChoice): Promise<string> {
  if (process.env.STATECRAFT_BROWSER) return namedBrowser("STATECRAFT_BROWSER", process.env.STATECRAFT_BROWSER, ".");
  if (executablePath) return namedBrowser("browser.executablePath", executablePath, configFolder);
  const { chromium } = playwright();
  const found = [
    ...playwrightBuilds(chromium.executablePath(), headed),
    ...(headed ? BROWSERS : [...HEADLESS_SHELLS, ...BROWSERS]).flatMap((name) => onPath(name) ?? []),
    ...installedApplications(),
  ].find((file) => existsSync(file));
  if (found) return found;
  const message = `Found no Chromium, Chrome or Edge${headed ? " that can show a window" : ""}.`;
  throw new StatecraftError("BROWSER_NOT_FOUND", message, "Run `statecraft install`, or set STATECRAFT_BROWSER.");
}

export interface OtherBrowser {
  name: "firefox" | "webkit";
  executablePath: string;
  /** It is Mozilla's own Firefox, and not Playwright's build. */
  isStock: boolean;
}

function stockFirefoxes(): string[] {
  const roots = [process.env.PROGRAMFILES, process.env["PROGRAMFILES(X86)"], process.env.LOCALAPPDATA];
  return [
    ...["firefox", "firefox-esr"].flatMap((name) => onPath(name) ?? []),
    ...["/", homedir()].map((root) => path.join(root, "Applications/Firefox.app/Contents/MacOS/firefox")),
    ...roots.flatMap((root) => (root ? path.join(root, "Mozilla Firefox/firefox.exe") : [])),
  ];
}

export function findOtherBrowser(name: OtherBrowser["name"]): OtherBrowser {
  const named = name === "firefox" && process.env.STATECRAFT_FIREFOX;
  if (named) return { name, executablePath: namedBrowser("STATECRAFT_FIREFOX", named, ".", name), isStock: true };
  const own = playwright()[name].executablePath();
  const executablePath = [own, ...(name === "firefox" ? stockFirefoxes() : [])].find((file) => existsSync(file));
  if (executablePath) return { name, executablePath, isStock: executablePath !== own };
  const hint = `Run \`statecraft install ${name}\`${name === "firefox" ? ", or install Firefox yourself" : ""}.`;
  throw new StatecraftError("BROWSER_NOT_FOUND", `A mode needs ${BROWSER_TITLES[name]}, and none was found.`, hint);
}
