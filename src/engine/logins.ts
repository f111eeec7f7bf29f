// The logins of one run: one for each role, on each deployment.
import type { LoadedConfig } from "../config/load-config.js";
import { loginFor } from "../config/schema/auth.js";
import { readStorageState, type AuthState } from "../config/storage-state.js";
import type { JobResult } from "../protocol/jobs.js";
import { withoutCredentials, type Visit } from "../protocol/visit.js";
import { passwordHider } from "../report/passwords.js";
import { redactText } from "../report/redact.js";
import { StatecraftError } from "../shared/errors.js";
import { originOf, routeURL } from "../shared/urls.js";
import type { Engine } from "./engine.js";

interface Means {
  project: LoadedConfig;
  loginVisit(setup: string): Visit;
  run(visit: Visit): Promise<JobResult<"login">>;
  warn(message: string): void;
}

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

export class Logins {
  readonly #engine: Engine;
  readonly #means: Means;
  readonly #states = new Map<string, Promise<AuthState | undefined>>();

  constructor(engine: Engine, means: Means) {
    [this.#engine, this.#means] = [engine, means];
  }

  stateFor(auth: Visit["auth"], otherSide: string | undefined): Promise<AuthState | undefined> {
    const key = JSON.stringify([auth, otherSide !== undefined]);
    const signingIn = this.#states.get(key) ?? this.#signIn(key, auth, otherSide);
    this.#states.set(key, signingIn);
    return signingIn;
  }

  async #signIn(key: string, auth: Visit["auth"], otherSide: string | undefined): Promise<AuthState | undefined> {
    const { setup, storageState } = loginFor(this.#means.project.config, auth) ?? {};
    if (!setup) return storageState ? this.#read(storageState, otherSide) : undefined;
    const own = this.#means.loginVisit(setup);
    const visit = otherSide
      ? {
          ...own,
          otherSide,
          url: routeURL(otherSide, "/"),
          context: withoutCredentials(own.context, otherSide),
        }
      : own;
    return this.#engine.login(key, visit, () => this.#run(visit));
  }

  #read(file: string, otherSide: string | undefined): AuthState {
    const { config, configFolder } = this.#means.project;
    const state = readStorageState(configFolder, file);
    if (!otherSide || originOf(otherSide) === originOf(config.baseURL)) return state;
    const rest = withoutOwn(state, config.baseURL);
    const { hostname, origin } = new URL(otherSide);
    const { cookies, origins } = rest.storageState;
    if (
      !cookies.some((cookie) => `.${hostname}`.endsWith(hostOf(cookie).replace(/^\.?/, "."))) &&
      !origins.some((each) => each.origin === origin)
    )
      this.#means.warn(
        `${file} has no login for ${origin} , which was visited signed out. auth.setup signs in on both sides.`,
      );
    return rest;
  }

  async #run(visit: Visit): Promise<AuthState> {
    const { output, failures, url, blockedWrites, passwords } = await this.#means.run(visit);
    if (output) return output;
    const hide = passwordHider(passwords);
    const reason = hide(`${url} : ${failures[0]?.message}`);
    const message = redactText(`The login in ${visit.scenario?.source} failed at ${reason}`);
    const hint = blockedWrites
      ? redactText(
          `${hide(blockedWrites.join(" , "))} was kept from the other side. If the login needs that, add it to data.include.`,
        )
      : "Run the scan with --headed to watch the login.";
    throw new StatecraftError("AUTH_FAILED", message, hint);
  }
}
