import type { LoadedConfig } from "../config/load-config.js";
import type { AuthState } from "../config/storage-state.js";
import { FileDigests } from "../inputs/file-digests.js";
import { fontsDigest } from "../inputs/fonts.js";
import type { Visit } from "../protocol/visit.js";
import { stableText } from "../shared/stable-text.js";
import { findBrowser } from "./browser/find-browser.js";
import { launchBrowser } from "./browser/launch.js";
import { reachRemoteBrowser } from "./browser/remote-browser.js";
import { SharedBrowser, type RunningBrowser } from "./browser/shared-browser.js";
import { Kept } from "./kept.js";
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
  readonly #browser = new Kept<SharedBrowser>();
  readonly #servers = new Kept<WebServers>();
  readonly #logins = new Map<string, { key: string; state: AuthState }>();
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

  /** Signs in again only if the visit or the login's code has changed. */
  async login(role: string, visit: Visit, signIn: () => Promise<AuthState>): Promise<AuthState> {
    const key = stableText([visit, visit.scenario && new FileDigests().ofModule(visit.scenario.file)]);
    const known = this.#logins.get(role);
    const state = known?.key === key ? known.state : await signIn();
    this.#logins.set(role, { key, state });
    return state;
  }

  /** No job can run after this. The app's servers stay until `close`. */
  async closeBrowserAndThreads(): Promise<void> {
    await Promise.all([this.threads.close(), this.#browser.close()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.#servers.close(), this.closeBrowserAndThreads()]);
  }
}
