/** A route's address. It keeps the base URL's sub-path, and leaves out its credentials. */
export function routeURL(baseURL: string, routePath: string): string {
  const { origin, pathname } = new URL(baseURL);
  const prefix = routePath.startsWith("/") ? pathname.replace(/\/+$/, "") : pathname;
  return new URL(origin + prefix + routePath).href;
}

export function originOf(url: string): string | undefined {
  return URL.canParse(url) ? new URL(url).origin : undefined;
}
