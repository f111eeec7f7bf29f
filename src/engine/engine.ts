import type { LoadedConfig } from "../config/load-config.js";
import { fontsDigest } from "../inputs/fonts.js";
import { findBrowser } from "./browser/find-browser.js";
import { launchBrowser } from "./browser/launch.js";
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
  readonly #browser = new Kept<SharedBrowser>();
  readonly #servers = new Kept<WebServers>();
  readonly #seats = new Map<string, { key: string; seats: Seat[] }>();
  #fonts: Promise<string> | undefined;

  browser({ project: { config, configFolder }, headed, connect }: BrowserSettings): Promise<SharedBrowser> {
    const { args } = config.browser;
    const launch = async (): Promise<RunningBrowser> => {
      if (connect) return reachRemoteBrowser(connect, args, headed);
      const executablePath = await findBrowser({ executablePath: config.browser.executablePath, configFolder, headed });
      return launchBrowser({ executablePath, args, headed }, this.temporaryFolders);
    };
    return this.#browser.get([config.browser, configFolder, headed, connect], () => new SharedBrowser(launch));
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
    await Promise.all([this.threads.close(), this.#browser.close()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.#servers.close(), this.closeBrowserAndThreads()]);
  }
}
