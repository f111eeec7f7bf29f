// Reads a stored login for the deployment that it is to be used on.
import type { LoadedConfig } from "../../config/load-config.js";
import { readStorageState, type AuthState } from "../../config/storage-state.js";
import { originOf } from "../../shared/urls.js";

/** A stored cookie may have an address in place of a domain. */
function hostOf({ domain, url = "" }: { domain?: string; url?: string }): string {
  return domain ?? (URL.canParse(url) ? new URL(url).hostname : "");
}

/** A cookie knows no port, so one of the scanned host's would also go to another server there. */
function withoutOwn({ storageState: { cookies, origins } }: AuthState, ownURL: string): AuthState {
  const { hostname, origin } = new URL(ownURL);
  return {
    storageState: {
      cookies: cookies.filter((cookie) => hostOf(cookie) !== hostname),
      origins: origins.filter((each) => each.origin !== origin),
    },
    sessionStorage: {},
  };
}

/** Gives nothing if it has no login for the other side. */
export function readStoredLogin(
  { config, configFolder }: LoadedConfig,
  file: string,
  otherSide: string | undefined,
): AuthState | undefined {
  const state = readStorageState(configFolder, file);
  if (!otherSide || originOf(otherSide) === originOf(config.baseURL)) return state;
  const rest = withoutOwn(state, config.baseURL);
  const { hostname, origin } = new URL(otherSide);
  const { cookies, origins } = rest.storageState;
  const hasCookie = cookies.some((cookie) => `.${hostname}`.endsWith(hostOf(cookie).replace(/^\.?/, ".")));
  return hasCookie || origins.some((each) => each.origin === origin) ? rest : undefined;
}
