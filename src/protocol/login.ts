import type { AuthState } from "../config/storage-state.js";
import type { Visit } from "./visit.js";

export interface Credentials {
  username: string | undefined;
  password: string;
}

/** It signs in with its `scenario`, or else with the credentials. */
export interface LoginVisit extends Visit {
  credentials?: Credentials;
  /** More pages of the app, which may lead to the login if `url` is public. */
  otherURLs: string[];
  /** The config names `url` as the login's page. */
  isLoginPage: boolean;
}

export interface LoginOutcome {
  state?: AuthState;
  /** Of the page where a form's login went wrong. */
  picture?: Uint8Array | undefined;
  /** The app did not take the credentials. */
  isRefused?: boolean;
}

/** How a visit ended, as far as that tells who was signed in. */
export interface Look {
  url: string;
  wordings: string[];
  /** Those outside the frame, and where the links there lead. */
  content: { wordings: string[]; links: string[] };
  asksForPassword: boolean;
  /** The requests that the app's real server answered with 401, and with data. */
  refused: string[];
  answered: string[];
}

/** The login as a visit left it, where the app had exchanged one of its tokens. */
export interface Renewal {
  state: AuthState;
  /** A request that is no read got the new token. Using the old one again may then end the whole session. */
  isByWrite: boolean;
}
