// The browser's state after a login, with stand-ins that sign nobody in.
import type { AuthState } from "../../config/storage-state.js";
import type { StoredKey } from "../../shared/browser-keys.js";
import { redactURL } from "../../report/redact.js";
import { moveOrigin, OWN_ORIGIN } from "../model.js";
import { tokenLike } from "./shapes.js";
import type { StandIns } from "./stand-ins.js";

const OWN_HOST = new URL(OWN_ORIGIN).hostname;

async function newKeyLike(key: StoredKey): Promise<StoredKey> {
  const { jwk, algorithm, usages } = key;
  if (!jwk.d && !jwk.k) return key;
  const settings = { ...algorithm, publicExponent: new Uint8Array([1, 0, 1]) } as AlgorithmIdentifier;
  const made = await crypto.subtle.generateKey(settings, true, usages);
  return { ...key, jwk: await crypto.subtle.exportKey("jwk", "privateKey" in made ? made.privateKey : made) };
}

export async function storeLogin(login: AuthState, standIns: StandIns, baseURL: string): Promise<string> {
  const { origin, hostname } = new URL(baseURL);
  const cookies = login.storageState.cookies.map(({ name, value, httpOnly, sameSite, secure, ...place }) => {
    const url = URL.parse((place as { url?: string }).url ?? "");
    const domain = place.domain ?? url?.hostname ?? "";
    const clean = standIns.scrub(value);
    return {
      name,
      value: httpOnly && clean === value ? tokenLike(value, name) : clean,
      domain: domain === hostname ? OWN_HOST : domain,
      path: place.path ?? "/",
      // The browser judges that by the real clock.
      expires: -1,
      httpOnly,
      sameSite,
      secure,
    };
  });
  const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);
  const origins = login.storageState.origins.map((each) => ({
    ...each,
    localStorage: each.localStorage.toSorted(byName),
  }));
  const sessionStorage = Object.fromEntries(
    Object.entries(login.sessionStorage).toSorted(([a], [b]) => (a < b ? -1 : 1)),
  );
  const form = login.form && { url: redactURL(login.form.url), landing: login.form.landing };
  const clean = JSON.parse(
    moveOrigin(standIns.scrub(JSON.stringify({ origins, sessionStorage, form })), origin, OWN_ORIGIN),
  ) as object;
  return JSON.stringify({
    cookies: cookies.toSorted(byName),
    ...clean,
    keys: await Promise.all((login.keys ?? []).map(newKeyLike)),
  });
}

export function restoreLogin(stored: string, baseURL: string): AuthState {
  const { origin, hostname } = new URL(baseURL);
  type Stored = AuthState["storageState"] & Pick<AuthState, "sessionStorage" | "keys" | "form">;
  const {
    cookies = [],
    origins = [],
    sessionStorage = {},
    ...rest
  } = JSON.parse(moveOrigin(stored, OWN_ORIGIN, origin)) as Partial<Stored>;
  const moved = cookies.map((cookie) => (cookie.domain === OWN_HOST ? { ...cookie, domain: hostname } : cookie));
  return { storageState: { cookies: moved, origins }, sessionStorage, ...rest };
}
