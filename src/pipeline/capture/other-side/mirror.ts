// Pure: the same cell on the other deployment.
import type { Against, Cell } from "../../../protocol/cell.js";
import { withoutCredentials } from "../../../protocol/visit.js";
import { routeURL } from "../../../shared/urls.js";

export function otherRoot({ baseURL }: Against): string {
  return routeURL(baseURL, "").replace(/\/$/, "");
}

/** For addresses, and for the patterns of mocks. A socket's is the same as its page's, apart from the scheme. */
function mover(against: Against): (url: string) => string {
  const roots = [against.ownURL, otherRoot(against)];
  const pairs = [roots, roots.map((url) => new URL(url).origin), roots.map((url) => url.replace(/^\w+:\/\/[^/]*/, ""))];
  return (given) => {
    const url = given.replace(/^ws/, "http");
    const [from, to = ""] =
      pairs.find(([own = ""]) => own && url.startsWith(own) && /^([/?#]|$)/.test(url.slice(own.length))) ?? [];
    return from === undefined ? given : to + url.slice(from.length);
  };
}

export function mirror({ against, ...cell }: Cell & { against: Against }): Cell {
  const move = mover(against);
  const moveURL = <T extends { url?: string | undefined }>(holder: T): T =>
    holder.url ? { ...holder, url: move(holder.url) } : holder;
  return {
    ...cell,
    otherSide: against.baseURL,
    url: move(cell.url),
    endsAt: cell.endsAt && move(cell.endsAt),
    mocks: cell.mocks.map(moveURL),
    data: { include: cell.data.include.map(moveURL), exclude: cell.data.exclude.map(moveURL) },
    longPolls: cell.longPolls.map(move),
    context: withoutCredentials(cell.context, against.baseURL),
    mirrors: cell,
    isSecondLook: false,
    probeFailure: undefined,
  };
}
