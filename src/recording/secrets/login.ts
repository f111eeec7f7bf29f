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

type Origin = AuthState["storageState"]["origins"][number] & { indexedDB?: { stores: { records: unknown[] }[] }[] };

function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1;
}

/** `edit` sees what the app has stored, and none of the format around it. */
function mapStored(
  { storageState, sessionStorage }: AuthState,
  edit: <T>(values: T) => T,
): { origins: Origin[]; sessionStorage: object } {
  const editPairs = (pairs: Origin["localStorage"]): [string, string][] =>
    Object.entries(edit(Object.fromEntries(pairs.toSorted(byName).map(({ name, value }) => [name, value]))));
  const origins = storageState.origins.map(({ origin, localStorage, indexedDB }: Origin) => ({
    origin,
    localStorage: editPairs(localStorage).map(([name, value]) => ({ name, value })),
    indexedDB: indexedDB?.map((database) => ({
      ...database,
      stores: database.stores.map((store) => ({ ...store, records: edit(store.records) })),
    })),
  }));
  return {
    origins,
    sessionStorage: Object.fromEntries(
      editPairs(Object.entries(sessionStorage).map(([name, value]) => ({ name, value }))),
    ),
  };
}

export function storedValuesOf(login: AuthState): unknown[] {
  const all: unknown[] = [];
  mapStored(login, (values) => (all.push(values), values));
  return all;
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
  const stored = mapStored(login, <T>(values: T) => JSON.parse(standIns.scrub(JSON.stringify(values))) as T);
  const form = login.form && { url: redactURL(login.form.url), landing: standIns.scrub(login.form.landing) };
  const keys = await Promise.all((login.keys ?? []).map(newKeyLike));
  return moveOrigin(JSON.stringify({ cookies: cookies.toSorted(byName), ...stored, form, keys }), origin, OWN_ORIGIN);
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
