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
  /** Nothing is known of its response's lists and texts. */
  isTooLarge: boolean;
  refusedWith: 401 | 403 | undefined;
  /** Where its response has text that was on the screen and may grow. */
  textPaths: string[];
}

export interface Link {
  url: string;
  /** All that names it: its text, labels and titles, and those of its images. */
  text: string;
  /** The classes, ids and icon names of the link and of what is in it. */
  markup?: string;
  /** It asks for a download, a confirmation, or a method other than GET. */
  isAction: boolean;
}

export interface Probe {
  isHtml: boolean;
  asksForPassword: boolean;
  links: Link[];
  requests: ProbedRequest[];
  /** Requests that failed although nothing forced them to. */
  troubles: { description: string; origin: string; isData: boolean }[];
  /** Why the state's afterNavigate hook did not run to its end. */
  hookProblem: string | undefined;
  /** Why data that comes with the HTML is out of reach, should there be no other. */
  serverReach: string;
  /** The content fingerprint of the page with its real data. */
  look: string | undefined;
}
