// Written by `npm run format` from workers/checks/.
export type CheckLevel = "off" | "warn" | "fail";

export interface StatecraftChecks {
  /** axe-core finds a violation. Default: "off". */
  a11y?: CheckLevel | undefined;
  /** Nothing is painted. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  "blank-page"?: CheckLevel | undefined;
  /** A control, image or panel sticks out of the painted box that holds it. Default: "warn". */
  "box-overflow"?: CheckLevel | undefined;
  /** A visible image or background image failed to load. Default: "warn". */
  "broken-image"?: CheckLevel | undefined;
  /** Boxes that should be apart are painted over each other, or a text or a control is covered for good. Default: "warn". */
  collision?: CheckLevel | undefined;
  /** A framework's error overlay or default error page shows, or the app's own error screen in a state that fails nothing. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  "crash-screen"?: CheckLevel | undefined;
  /** A data request answered 5xx, 408 or 429, got no answer, or had a GraphQL or tRPC error in its answer, in a state that did not ask for that. Another 4xx, or HTML, counts where the page shows only its message for an outage. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  "data-failed"?: CheckLevel | undefined;
  /** A derived loading state says what the page says when it has no data, with no spinner beside it. Or it shows nothing but the app's frame. Default: "warn". */
  "false-empty"?: CheckLevel | undefined;
  /** The document answered 4xx or 5xx, and the state's `status` is not that number. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  "http-status"?: CheckLevel | undefined;
  /** Text has a contrast below 1.5:1 with the pixels behind it, and a similar hue. Default: "warn". */
  "invisible-text"?: CheckLevel | undefined;
  /** `undefined`, `NaN`, `[object Object]`, `Invalid Date`, an unfilled template or the raw JSON of a failed answer shows, in the page or in an `alert()`. Default: "warn". */
  "leaked-value"?: CheckLevel | undefined;
  /** A page that answered 200 is the app's own "not found" screen, by its words or by what an address that cannot exist shows. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  "not-found"?: CheckLevel | undefined;
  /** In the mode `rtl`, a text or a box keeps its side, or two neighbours lose the gap between them. Default: "warn". */
  "not-mirrored"?: CheckLevel | undefined;
  /** Settling ran out of time. Default: "warn". */
  "not-settled"?: CheckLevel | undefined;
  /** A control, text or image is cut off where no scrolling reaches it, or a list that scrolls down also scrolls sideways. Default: "warn". */
  "out-of-reach"?: CheckLevel | undefined;
  /** The page scrolls sideways. Default: "warn". */
  "page-overflow"?: CheckLevel | undefined;
  /** The page ended on another path, and the state has no `endsAt`. After a failure that the state forces, only a login counts. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  redirected?: CheckLevel | undefined;
  /** Two states of a route look the same, apart from a time of day. The later cell has the finding. Default: "warn". */
  "same-as-sibling"?: CheckLevel | undefined;
  /** A login form shows at an address that is not the login's own, or all that a bare page got is a 401, or the scan's login did not hold. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  "signed-out"?: CheckLevel | undefined;
  /** A request that the state fails is not told to the user: the page says nothing that it does not also say while it loads, or with no data. Default: "warn". */
  "silent-failure"?: CheckLevel | undefined;
  /** The picture of a derived state does not show the change that the state made. Default: "warn". */
  "state-not-shown"?: CheckLevel | undefined;
  /** A light panel is left in a dark page, or the reverse, and its text has a contrast below 3:1. Default: "warn". */
  "stray-panel"?: CheckLevel | undefined;
  /** A spinner, a skeleton or "Loading…" remains, though nothing is pending. Default: "fail" where the picture is one of something else, and otherwise "warn". */
  "stuck-loading"?: CheckLevel | undefined;
  /** Text is painted outside its card, cell or button, is cut off with no ellipsis, or has a short word split across lines. Default: "warn". */
  "text-overflow"?: CheckLevel | undefined;
  /** Two texts are painted over each other. Default: "warn". */
  "text-overlap"?: CheckLevel | undefined;
  /** A dark theme looks like a light one. If that holds everywhere, one warning suggests the setting that the page read. Default: "warn". */
  "theme-ignored"?: CheckLevel | undefined;
  /** A picture differed from its baseline, and a second one differed from the first. Default: "warn". */
  unsteady?: CheckLevel | undefined;
  /** In the mode `forced-colors`, nothing is left to see of a control, a part of one, an icon or a bar. Default: "warn". */
  vanishes?: CheckLevel | undefined;
  /** After a step or an `afterNavigate` hook, a possible write that no mock answers was kept from the server. Default: "warn". */
  "write-blocked"?: CheckLevel | undefined;
}
