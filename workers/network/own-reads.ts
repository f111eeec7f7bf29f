// What Statecraft reads for itself, such as a sitemap. The browser asks, since it alone may know the way to the app.
import { internalsOf, type DownloadLimits, type Driver } from "../driver/driver.js";
import type { Exchange, NetworkLog } from "./log.js";

export interface OwnRead {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** It follows no redirect, which could lead to any host. */
export async function readOwn(driver: Driver, log: NetworkLog, url: string, limits: DownloadLimits): Promise<OwnRead> {
  let answered: Exchange | undefined;
  function note(exchange: Exchange): void {
    if (exchange.request.url === url) answered = exchange;
  }
  log.ownURLs.add(url);
  log.on("answer", note);
  try {
    const body = await internalsOf(driver).download(url, limits);
    return { status: answered?.status ?? 200, headers: answered?.headers ?? {}, body };
  } finally {
    log.off("answer", note);
  }
}
