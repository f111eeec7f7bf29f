import type { CellMock } from "../config/schema/mocks.js";

/** A read that can be repeated without a browser. In its address and headers, `{{name}}` stands for a value. */
export interface Read {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** Every header of data counts, since a script may read it. */
  kind: "document" | "data" | "asset";
  /** How much of the answer the page had. A validator stands for a body that the browser does not keep. */
  extent: "status" | "validator" | "body";
  /** The app's server answered it under the visit's mocks. */
  isIntercepted: boolean;
}

export type StoredRead = Read & { digest: string };

export interface SetCookie {
  name: string;
  value: string;
  /** By a script. */
  isReadable: boolean;
}

/** A cookie that the page can have read. */
export interface CookieInput {
  name: string;
  /** The index of the read whose answer set it. Absent for one of the login's. */
  setBy?: number;
  /** A digest of each part of its value. It is empty for a part that each login renews. */
  parts: Record<string, string>;
  /** The keys of the parts that were on the screen. */
  shown: string[];
}

export interface AnswerSummary {
  digest: string;
  /** The ids, nonces and file names that are left out of the digest. They are never stored. */
  variables: string[];
  /** Nor are the values of these. */
  cookies: SetCookie[];
}

/**
 * All that one visit received. `{{2.0}}` names the first variable of the answer to its third read, and `{{2.cookie/id}}`
 * a cookie that the same answer set.
 */
export interface VisitInputs {
  auth: boolean | string;
  /** A digest of the login, apart from its tokens. */
  login: string;
  /** One that holds a credential is left out, and is among the doubts. */
  reads: (StoredRead | undefined)[];
  /** The names of the values that were on the screen, and so must stay as they are. */
  pinned: string[];
  /** A digest of those values, and of which variables were equal. */
  bindings: string;
  /** Present if a read is intercepted. `server` is a digest of how the server's own fetches went. */
  interception?: { mocks: CellMock[]; server: string };
  /** In a replay: the digests of the recorded pages that it looked in, by their keys. */
  recorded?: Record<string, string>;
  /** Present if the page or its scenario read the clock. */
  day?: string;
  /** Digests, by name, of the environment's variables that the scenario or the login read. */
  variables: Record<string, string>;
  /** Empty unless the page read its cookies. */
  cookies: CookieInput[];
  /** It failed or did not settle, so it is never carried. Its reads still tell `watch` when to try again. */
  isBroken?: boolean;
  /** What cannot be checked. With any, the visit is never carried. */
  doubts: string[];
}

export interface InterceptedAnswer extends AnswerSummary {
  serverFetches: string[];
}

export interface AskSettings {
  timeoutMs: number;
  ignoreHTTPSErrors: boolean;
}
