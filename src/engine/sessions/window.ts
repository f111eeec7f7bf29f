// Opens a window in which a person signs in.
import type { BrowserContextOptions } from "playwright";
import type { LoadedConfig } from "../../config/load-config.js";
import type { AuthState } from "../../config/storage-state.js";
import { collectLogin, readOfPage, type OfPage } from "../../protocol/collect-login.js";
import { redactText } from "../../report/redact.js";
import { keepKeysReadable } from "../../shared/browser-keys.js";
import { firstLineOf, StatecraftError } from "../../shared/errors.js";
import { playwright } from "../../shared/playwright.js";
import { unlessAborted } from "../../shared/time.js";
import { originOf } from "../../shared/urls.js";
import { findBrowser } from "../browser/find-browser.js";

/** A tab's own storage goes with it, so it is read this often. */
const READ_EVERY_MS = 500;

interface Options {
  url: string;
  project: LoadedConfig;
  signal: AbortSignal;
  /** Called once the page is open. It resolves when the person says that they are done. */
  untilDone: () => Promise<unknown>;
}

export async function signInByHand({
  url,
  project: { config, configFolder },
  signal,
  untilDone,
}: Options): Promise<AuthState> {
  const executablePath = await findBrowser({ ...config.browser, configFolder, headed: true });
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const browser = await playwright()
    .chromium.launch({ executablePath, args: config.browser.args, headless: false, ...signals })
    .catch((cause: unknown) => {
      const hint = "It needs a display. Without one, give the scan STATECRAFT_USERNAME and STATECRAFT_PASSWORD.";
      throw new StatecraftError("BROWSER_LAUNCH_FAILED", `Could not open a window: ${firstLineOf(cause)}`, hint, {
        cause,
      });
    });
  let timer: NodeJS.Timeout | undefined;
  async function collect(): Promise<AuthState> {
    const context = await browser.newContext({ ...(config.context as BrowserContextOptions), viewport: null });
    await keepKeysReadable(context);
    const page = await context.newPage();
    const closed = new Promise((resolve) => page.once("close", resolve));
    let ofPage: OfPage | undefined;
    async function read(): Promise<void> {
      if (originOf(page.url()) === originOf(url)) ofPage = await readOfPage(page).catch(() => ofPage);
    }
    await page.goto(url, { waitUntil: "commit", timeout: config.timeouts.navigation });
    timer = setInterval(() => void read(), READ_EVERY_MS);
    await Promise.race([closed, untilDone()]);
    await read();
    return collectLogin(context, ofPage);
  }
  try {
    return await unlessAborted(signal, collect());
  } catch (cause) {
    const reason = browser.isConnected() ? firstLineOf(cause) : "The browser was ended before the session was read.";
    const hint = "Check the address, sign in, and then press Enter here.";
    throw new StatecraftError("AUTH_FAILED", redactText(`Nothing was saved. ${reason}`), hint, { cause });
  } finally {
    clearInterval(timer);
    await browser.close();
  }
}
