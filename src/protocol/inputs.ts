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

export interface AnswerSummary {
  digest: string;
  /** The ids, nonces and file names that are left out of the digest. They are never stored. */
  variables: string[];
}

/** All that one visit received. `{{2.0}}` names the first variable of the answer to its third read. */
export interface VisitInputs {
  auth: boolean | string;
  /** A digest of the login, apart from its tokens. */
  login: string;
  reads: (Read & { digest: string })[];
  /** The names of the values that were on the screen, and so must stay as they are. */
  pinned: string[];
  /** A digest of those values, and of which variables were equal. */
  bindings: string;
  /** Present if a read is intercepted. `server` is a digest of how the server's own fetches went. */
  interception?: { mocks: CellMock[]; server: string };
  /** Present if the page seems to depend on the date. */
  day?: string;
  /** What cannot be checked. With any, the rest is empty. */
  doubts: string[];
}

export interface InterceptedAnswer extends AnswerSummary {
  serverFetches: string[];
}

export interface AskSettings {
  timeoutMs: number;
  ignoreHTTPSErrors: boolean;
}
