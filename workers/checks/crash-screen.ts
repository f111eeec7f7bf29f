import { quote, suspect, type Suspect } from "../browser/survey/describe.js";
import { enclose, intersect, isSubstantial } from "../browser/survey/geometry.js";
import { isCode, isInFrame, speaksForPage } from "../browser/survey/prose.js";
import type { Survey, Text } from "../browser/survey/survey.js";
import { FALLBACK_ATTRIBUTE } from "../common/fallback.js";
import { unstretched } from "../common/stretch.js";
import type { Check } from "./check.js";

const OVERLAYS: [framework: string, selector: string][] = [
  ["Vite", "vite-error-overlay"],
  ["Next.js", "[data-nextjs-dialog]"],
  ["webpack", "#webpack-dev-server-client-overlay, #react-refresh-overlay"],
  ["Nuxt", "nuxt-error-overlay"],
];

/** Each is a whole text of a default error page, not a phrase that an app's own page is likely to hold. */
const PAGES: [framework: string, text: RegExp][] = [
  [
    "Next.js",
    /^Application error: a\s*($|(client|server)-side exception)|^This page (could not be found\.|couldn’t load)$/,
  ],
  ["React Router", /^Unexpected Application Error!$|^Unhandled Thrown Response!$/],
  ["react-admin", /^A client error occurred and your request couldn't be completed\.$/],
  ["Spring", /^Whitelabel Error Page$/],
  ["Rails", /^We['’]re sorry, but something went wrong\.$/],
  ["Django", /^You’re seeing this error because you have$/],
  ["Flask", /^The server encountered an internal error and was unable to complete your request\./],
];

/** These count only on a page that has little else, since an app's own error page may say the same. */
const BARE_PAGES: [framework: string, text: RegExp][] = [
  ["Express", /^Cannot (GET|POST) \/|^\w*Error: [^]*\bat .*:\d+:\d+/],
  [
    "the web server",
    /^(nginx|openresty)(\/[\d.]+.*)?$|^Apache.* Server at |^Internal Server Error$|^Server Error \(500\)$/,
  ],
  ["SvelteKit", /^Internal Error$/],
  ["Remix", /^Application Error$/],
];

const MAX_OWN_TEXTS = 12;
const MAX_TEXTS_UNDER_TITLE = 4;
/** A last resort, for a screen that comes with no other sign. */
const SAYS_CRASHED =
  /^(\p{L}+[!,.…]+ ){0,2}(something(['’]s| has)? (went|gone) wrong|(an? )?(unexpected |unknown )?error (has )?occurred|unexpected error|(500\W+)?internal server error)\b.{0,40}$/iu;

/** The error that the page logged as it put up all that it now says. */
function errorBehind(content: Text[], { settings }: Survey): string | undefined {
  const [first, ...rest] = content.map(({ part }) => part.element.closest(`[${FALLBACK_ATTRIBUTE}]`));
  const isWhole =
    first && rest.every(Boolean) && settings.hasNoTrouble && !document.querySelector("input, canvas, table");
  return isWhole ? (first.getAttribute(FALLBACK_ATTRIBUTE) ?? undefined) : undefined;
}

/** One alert with a title of its own stands in place of the page. */
function isOneAlert(content: Text[]): boolean {
  const [alert, ...rest] = content.map(({ part }) => part.element.closest("[role=alert]"));
  return Boolean(alert?.querySelector("h1, h2, pre")) && rest.every((other) => other === alert);
}

function findSign(content: Text[], survey: Survey, isUnderTitle: boolean): Suspect | undefined {
  if (content.length > (isUnderTitle ? MAX_TEXTS_UNDER_TITLE : MAX_OWN_TEXTS)) return undefined;
  // A large status code often stands above the words.
  const largest = Math.max(...content.filter(({ value }) => !/^5\d\d$/.test(value)).map(({ fontSize }) => fontSize));
  const error = errorBehind(content, survey);
  if (error === undefined && survey.settings.isNamedForFailure) return undefined;
  // An alert under the page's title may be all that the page has to say.
  const isKnown = error !== undefined || (!isUnderTitle && isOneAlert(content));
  const sign = content.find(
    (text) => text.fontSize >= largest && (isKnown || SAYS_CRASHED.test(text.value)) && speaksForPage(text, survey),
  );
  if (!sign) return undefined;
  const logged = error ? ` It came with ${error}` : "";
  const message = `The app's own error screen shows, though this state fails nothing: ${quote(sign.value)}${logged}`;
  return suspect(sign.part, enclose(sign.pictured), message);
}

/** An error boundary catches what was thrown, so no error reaches the window. The page's title may lie outside it. */
function findOwnScreen(survey: Survey): Suspect[] {
  if (!survey.settings.expectsWorkingPage) return [];
  const content = survey.texts.filter((text) => !isInFrame(text) && !text.part.element.closest("a, button"));
  const [title, ...rest] = content;
  const hasTitle = title?.part.element.closest("h1, h2") && survey.settings.hasNoTrouble;
  return [findSign(content, survey, false) ?? (hasTitle && findSign(rest, survey, true))].flatMap(
    (found) => found || [],
  );
}

function findCrash(survey: Survey): Suspect[] {
  const anyOverlay = OVERLAYS.map(([, selector]) => selector).join();
  const overlay = survey.parts.find(
    (part) =>
      part.element.matches(anyOverlay) &&
      !survey.isExempt(part) &&
      (part.element.shadowRoot ?? isSubstantial(intersect(part.rect, survey.picture))),
  );
  if (overlay) {
    const [framework] = OVERLAYS.find(([, selector]) => overlay.element.matches(selector)) ?? [];
    return [suspect(overlay, intersect(overlay.rect, survey.picture), `The error overlay of ${framework} shows.`)];
  }
  if (survey.settings.expectsErrorPage) return [];
  const isBare = survey.texts.length <= 25 && !document.querySelector("a[href], button, nav, img");
  for (const text of survey.texts) {
    if (text.pictured.length === 0 || survey.isExempt(text.part)) continue;
    const start = text.value.slice(0, 500);
    const [framework] = [...PAGES, ...(isBare ? BARE_PAGES : [])].find(([, pattern]) => pattern.test(start)) ?? [];
    if (!framework || (isCode(text) && survey.texts.some(({ part }) => !/^(pre|h1)$/.test(part.element.localName))))
      continue;
    return [
      suspect(
        text.part,
        enclose(text.pictured),
        `The default error page of ${framework} shows: ${quote(unstretched(text.part.element.textContent))}`,
      ),
    ];
  }
  return findOwnScreen(survey);
}

export const crashScreen: Check<"crash-screen"> = {
  id: "crash-screen",
  firesWhen:
    "A framework's error overlay or default error page shows, or the app's own error screen in a state that fails nothing.",
  defaultLevel: "by effect",
  isForWholePages: true,
  rank: 50,
  gravity: "loses the page",
  isOneCausePer: "route",
  followsFrom: ["PAGE_ERROR", "http-status", "data-failed"],
  blames: "page",
  inPage: (survey) => findCrash(survey).map((found) => ({ ...found, spoilsPicture: !survey.settings.forcesFailure })),
  explainsThePage: true,
};
