// Pure: the parts of a link's address.
import { unescape } from "node:querystring";
import { placeOf } from "../../../shared/urls.js";

export function segmentsOf(url: string): string[] {
  return placeOf(url)
    .replace(/\/index\.html?#/, "#")
    .replace("#", "/")
    .split("/")
    .filter(Boolean);
}

/** The parameters of the address and of its hash route, by name. */
export function queryOf(url: string): [string, string][] {
  const { searchParams, hash } = new URL(url);
  const inHash = new URLSearchParams(/^#!?\//.test(hash) ? hash.split("?")[1] : "");
  return [...searchParams, ...inHash].toSorted(([a], [b]) => (a < b ? -1 : Number(a > b)));
}

/** A value that the page did not have when it wrote the link. */
export function hasGap(url: string): boolean {
  return (
    [...segmentsOf(url), ...queryOf(url).map(([, value]) => value)].some((part) =>
      /^(undefined|NaN|\[object .*|\$?\{.*\})$/.test(unescape(part)),
    ) || segmentsOf(url).includes("null")
  );
}

/** A server that knows no cookie yet puts its session's id into each link. A cell starts a session of its own. */
export function withoutSessionId(url: string): string {
  return url.replace(/;\w*sess(ion)?_?id=[^/?#;]*/gi, "");
}
