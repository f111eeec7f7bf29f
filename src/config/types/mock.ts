/** Give a `url`, an `operation` or both. */
export interface StatecraftMatcher {
  /** A path or glob on any origin, or a full URL. The query is ignored unless given. */
  url?: string | undefined;
  /** Default: any method. */
  method?: string | undefined;
  /** The name of a GraphQL operation, or the path of a tRPC procedure. */
  operation?: string | undefined;
}

/** Which requests to answer, and one answer: `status`, `json`, `body`, `file`, `pending` or `abort`. */
export interface StatecraftMock extends StatecraftMatcher {
  /** Default: 200. */
  status?: number | undefined;
  /** Default: a content type that fits the answer. */
  headers?: Record<string, string> | undefined;
  /** Answer with this value, as JSON. For a tRPC procedure it is the result, and for a socket one message. */
  json?: unknown;
  /** Answer with this text. */
  body?: string | undefined;
  /** Answer with this file, relative to the config's folder. */
  file?: string | undefined;
  /** Never answer, which shows the loading screen. */
  pending?: boolean | undefined;
  /** Fail as a network error. */
  abort?: boolean | undefined;
  /** Let the cell pass even if nothing uses this mock. Default: false. */
  optional?: boolean | undefined;
  /** Answer this many requests, and leave later ones to the next mock or the server. Default: all. */
  times?: number | undefined;
}

/** A text stands for a matcher's `url`. */
export interface StatecraftData {
  /** Requests that derived states must change. */
  include?: (string | StatecraftMatcher)[] | undefined;
  /** Requests that must stay real. It wins over `include`. */
  exclude?: (string | StatecraftMatcher)[] | undefined;
}
