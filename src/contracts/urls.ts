import { once } from "node:events";
import { connect } from "node:net";
import { urlToHttpOptions } from "node:url";

const CONNECT_TIMEOUT_MS = 2000;

/** A route's address. It keeps the base URL's sub-path, and leaves out its credentials. */
export function routeURL(baseURL: string, routePath: string): string {
  const { origin, pathname } = new URL(baseURL);
  const prefix = routePath.startsWith("/") ? pathname.replace(/\/+$/, "") : pathname;
  return new URL(origin + prefix + routePath).href;
}

/** An address's path and hash route, without queries or a closing slash. */
export function placeOf(url: string): string {
  const { pathname, hash } = new URL(url);
  const hashRoute = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? "";
  return `${pathname.replace(/\/$/, "")}#${hashRoute.replace(/\/$/, "")}`;
}

export function isSamePlace(a: string, b: string): boolean {
  return placeOf(a) === placeOf(b);
}

export function originOf(url: string): string | undefined {
  return URL.canParse(url) ? new URL(url).origin : undefined;
}

/** Whether anything listens at a URL's host and port. It sends no request. */
export async function acceptsConnections(url: string): Promise<boolean> {
  const { hostname, port, protocol } = urlToHttpOptions(new URL(new URL(url).origin));
  const socket = connect({ host: hostname ?? undefined, port: Number(port ?? (protocol === "https:" ? 443 : 80)) });
  return once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
