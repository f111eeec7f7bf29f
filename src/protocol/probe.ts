/** A request that a page made when it was probed. Its response stays in the thread. */
export interface ProbedRequest {
  method: string;
  /** Without its query, and with `*` for each id. */
  url: string;
  operation: string | undefined;
  role: "data" | "session" | "other";
  reason: string;
  isOnServer?: boolean;
  hasList: boolean;
  /** Where its response has text that was on the screen and may grow. */
  textPaths: string[];
}

export interface Link {
  url: string;
  text: string;
  /** It asks for a download, or for a method other than GET. */
  isAction: boolean;
}

export interface Probe {
  isHtml: boolean;
  asksForPassword: boolean;
  links: Link[];
  requests: ProbedRequest[];
  /** Why data that comes with the HTML is out of reach, should there be no other. */
  serverReach: string;
  /** The content fingerprint of the page with its real data. */
  look: string | undefined;
}
