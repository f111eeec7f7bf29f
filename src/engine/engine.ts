import type { LoadedConfig } from "../config/load-config.js";
import { fontsDigest } from "../inputs/fonts.js";
import { browserFor, type Visit } from "../protocol/visit.js";
import type { BrowserName } from "../shared/browsers.js";
import { stableText } from "../shared/stable-text.js";
import { findBrowser, findOtherBrowser } from "./browser/find-browser.js";
import { firefoxPreferences, type Preferences } from "./browser/firefox-preferences.js";
import { launchOtherBrowser } from "./browser/launch-other.js";
import { chromiumArgs, launchChromium } from "./browser/launch.js";
import { reachRemoteBrowser } from "./browser/remote-browser.js";
import { SharedBrowser, type RunningBrowser } from "./browser/shared-browser.js";
import { Kept } from "./kept.js";
import type { Seat } from "./sessions/seats.js";
import { TemporaryFolders } from "./temporary-folders.js";
import { Threads } from "./threads.js";
import { WebServers } from "./web-server/web-servers.js";

export interface BrowserSettings {
  project: LoadedConfig;
  headed: boolean;
  /** The address of a Playwright server, whose browser is used in place of a local one. */
  connect: string | undefined;
}

/** Owns all that is slow to start. It is opened once, serves one run after another, and is closed once. */
export class Engine {
  readonly threads = new Threads();
  readonly temporaryFolders = new TemporaryFolders();
  /** Credentials that an app has turned down are not tried in a later run, which might lock the account. */
  readonly refusedLogins = new Map<string, Error>();
  readonly #browsers = new Map<string, Kept<SharedBrowser>>();
  readonly #servers = new Kept<WebServers>();
  readonly #seats = new Map<string, { key: string; seats: Seat[] }>();
  #areBrowsersClosed = false;
  #fonts: Promise<string> | undefined;

  /** Chromium, unless the visit's mode names another. */
  async browser(settings: BrowserSettings, visit?: Visit): Promise<SharedBrowser> {
    const { project, headed, connect } = settings;
    const name = visit ? browserFor(visit) : "chromium";
    const preferences = visit && name === "firefox" ? firefoxPreferences(visit) : undefined;
    const key = stableText([name, preferences]);
    if (this.#areBrowsersClosed) throw new Error("The engine is closed.");
    const kept = this.#browsers.get(key) ?? new Kept();
    this.#browsers.set(key, kept);
    return kept.get(
      [project.config.browser, project.configFolder, headed, connect],
      () => new SharedBrowser(() => this.#launch(settings, name, preferences)),
    );
  }

  async #launch(
    { project, headed, connect }: BrowserSettings,
    name: BrowserName,
    preferences: Preferences | undefined,
  ): Promise<RunningBrowser> {
    const { args, executablePath: named } = project.config.browser;
    if (connect) {
      const options = name === "chromium" ? { args: chromiumArgs(args) } : { firefoxUserPrefs: preferences };
      return reachRemoteBrowser(connect, name, { headless: !headed, ...options });
    }
    if (name !== "chromium")
      return launchOtherBrowser({ ...findOtherBrowser(name), preferences, headed }, this.temporaryFolders);
    const executablePath = await findBrowser({ executablePath: named, configFolder: project.configFolder, headed });
    return launchChromium({ executablePath, args, headed }, this.temporaryFolders);
  }

  /** Read once, since a running browser keeps the fonts that it started with. */
  fonts(): Promise<string> {
    return (this.#fonts ??= fontsDigest());
  }

  servers(project: LoadedConfig): Promise<WebServers> {
    const { config, configFolder } = project;
    return this.#servers.get(
      [config.webServer, config.baseURL, configFolder],
      () => new WebServers(project, this.threads.hidePasswords),
    );
  }

  /** Frees their ports, until `servers` is called again. */
  async stopServers(): Promise<void> {
    await this.#servers.drop();
  }

  /** A role's sessions, which are kept until the key of its login changes. */
  seats(role: string, key: string): Seat[] {
    const known = this.#seats.get(role);
    const seats = known?.key === key ? known.seats : [];
    this.#seats.set(role, { key, seats });
    return seats;
  }

  /** No job can run after this. The app's servers stay until `close`. */
  async closeBrowserAndThreads(): Promise<void> {
    this.#areBrowsersClosed = true;
    await Promise.all([this.threads.close(), ...Array.from(this.#browsers.values(), (kept) => kept.close())]);
  }

  async close(): Promise<void> {
    await Promise.all([this.#servers.close(), this.closeBrowserAndThreads()]);
  }
}
