// How a thread reaches the browser.
import { AsyncResource } from "node:async_hooks";
import type { MessagePort } from "node:worker_threads";
import type { Browser, ConnectOptions, ConnectOverCDPTransport, Page } from "playwright";
import type { BrowserName } from "../shared/browsers.js";
import { playwright } from "../shared/playwright.js";
import { WorkerBrake } from "./worker-brake.js";

/** Good for one connection. */
export interface LocalAddress {
  /** The same for every address of one browser. */
  name: string;
  port: MessagePort;
  artifactsDir: string;
}

export interface RemoteAddress {
  /** A secret: whoever has it controls the browser. */
  endpoint: string;
  options: ConnectOptions;
  browser: BrowserName;
  /** It runs on the machine of a Playwright server that the user has named. */
  isElsewhere?: boolean;
  /** It is a stock Firefox, behind our bridge. */
  isBridged?: boolean;
}

/** A test's own browser, in that test's process. It is never closed, and nor is `page`, which stands in for a new one. */
export interface BorrowedAddress {
  name: string;
  borrowed: Browser;
  page?: Page;
}

export type BrowserAddress = LocalAddress | RemoteAddress | BorrowedAddress;

export function borrowedPage(address: BrowserAddress): Page | undefined {
  return "borrowed" in address ? address.page : undefined;
}

function transportOn(port: MessagePort): ConnectOverCDPTransport {
  let isClosed = false;
  const brake = new WorkerBrake((message) => port.postMessage(message));
  const transport: ConnectOverCDPTransport = {
    send(message) {
      // A port that was closed before Playwright listened has yet to tell it.
      if (isClosed) return void setImmediate(() => transport.onclose?.());
      brake.beforeSending(message);
      port.postMessage(message);
    },
    close: () => port.close(),
  };
  // Every callback from the browser then runs in the async context of whoever connected.
  port.on(
    "message",
    AsyncResource.bind((text: string) => {
      const message = JSON.parse(text) as object;
      if (!brake.takes(message)) transport.onmessage?.(message);
    }),
  );
  port.on(
    "close",
    AsyncResource.bind(() => {
      isClosed = true;
      transport.onclose?.();
    }),
  );
  return transport;
}

export async function connectTo(address: BrowserAddress): Promise<Browser> {
  if ("borrowed" in address) return address.borrowed;
  return "port" in address
    ? playwright().chromium.connectOverCDP(transportOn(address.port), {
        artifactsDir: address.artifactsDir,
        noDefaults: true,
      })
    : playwright()[address.browser].connect(address.endpoint, address.options);
}
