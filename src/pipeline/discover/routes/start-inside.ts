import type { AuthState } from "../../../config/storage-state.js";
import { isSamePlace, originOf, pathOf, routeURL } from "../../../shared/urls.js";
import type { Project } from "../../input/prepare.js";

type Start = NonNullable<Project["start"]>;

/** A login's own page links to nothing, and a public start page may not link to the app. */
export function startInside(start: Start, baseURL: string, login: AuthState | undefined): Start & { alsoURL?: string } {
  const { url, landing } = login?.form ?? {};
  if (!url || !landing) return start;
  const isAtForm = originOf(url) === originOf(baseURL) && isSamePlace(url, routeURL(baseURL, start.path));
  return isAtForm ? { ...start, path: pathOf(landing) } : { ...start, alsoURL: landing };
}
