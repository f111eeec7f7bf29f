// Pure: whether a form may be given the credentials.
import { LOGIN_WORDS } from "../../src/shared/login-pages.js";
import { placeOf } from "../../src/shared/urls.js";
import type { LoginPage } from "../common/login-page.js";

/** Filling in such a form would make an account. */
const SIGNS_UP = /sign[-_ ]?up|regist|create.*account|\bjoin\b|subscri|reset|forgot/i;

/** The parameters by which OAuth 2.0, SAML, CAS and WS-Federation each ask for a login. */
export function asksProvider(url: string, appURL: string): boolean {
  const { searchParams: query } = new URL(url);
  const service = query.get("service") ?? "";
  return (
    (query.has("client_id") && (query.has("redirect_uri") || query.has("request_uri"))) ||
    query.has("SAMLRequest") ||
    query.has("wtrealm") ||
    (URL.canParse(service) && new URL(service).hostname === new URL(appURL).hostname)
  );
}

/** Higher is surer, and 0 is no login. `isSentHere`: the app or the config has put the visitor before this page. */
export function rankForm(page: LoginPage & { url: string }, isSentHere: boolean): number {
  const { asksFor, isDeclared, isBare, url } = page;
  const isNamed = LOGIN_WORDS.test(placeOf(url));
  if (!isDeclared && SIGNS_UP.test(`${page.action} ${isSentHere ? "" : placeOf(url)}`)) return 0;
  // Some logins claim to be for a new account, to keep password managers away.
  if (asksFor === "password" && page.isForNewAccount) return isSentHere || isNamed ? 1 : 0;
  if (asksFor === "password") return isDeclared || isSentHere || isNamed ? 2 : Number(page.hasNameField || isBare);
  // A lone field may as well be a search, or a newsletter's.
  return asksFor === "name" && (isDeclared || (isBare && (isSentHere || (isNamed && page.takesEmail)))) ? 2 : 0;
}
