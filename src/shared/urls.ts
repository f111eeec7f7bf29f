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

export function withoutQuery(url: string): string {
  return url.replace(/\?.*/, "");
}

export function pathOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  // An anchor within the page is no route.
  return pathname.replace(/^\/+/, "/") + search + (/^#!?\//.test(hash) ? hash : "");
}
