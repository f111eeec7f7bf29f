// Pure: what a call's name suggests. That breaks ties in what counts as data, and lets no request out.
import type { ProbedCall } from "../../src/protocol/probe.js";
import { isIdSegment } from "../../src/shared/id-segments.js";
import { wordsOf } from "../../src/shared/words.js";

const SESSION_NAME =
  /^(get)?(me|my?self|session|whoami|viewer|user|current(user|account|session)?|userinfo|identity|token|refresh(token)?|csrf(token|cookie)?|login|permissions)(query)?$/;
const SESSION_AREA = /^(auth|oauth2?|oidc|sso|authn|authentication)$/;
const CONFIG_NAME =
  /^(get)?(app|site|client|public|runtime|platform)?(config|configuration|settings|env|environment|manifest|version|bootstrap|health|healthz|preferences)(query)?$/;
const FLAG_AREA =
  /^(get)?(feature)?(flags?|toggles?)$|^(features|experiments|unleash|launchdarkly|growthbook|flagsmith)$/;
const TRANSLATION_AREA = /^(i18n|l10n|locales?|translations?|langs?)$/;
const LANGUAGE_FILE = /(^|[/.])[a-z]{2}([-_][A-Z]{2})?\.json$/;
const READING = /^(get|list|search|query|find|filter|fetch|read|load|describe|paginate|browse|count|all|by)$/;
const WRITING =
  /^(mutation|create|update|upsert|delete|remove|add|set|save|put|insert|mark|track|record|log|send|submit|touch|increment|toggle|start|stop|cancel|register|login|logout|refresh|ack|acknowledge|write|upload|sync)$/;

function segmentsOf(name: string): string[] {
  return name
    .replace(/\.(json|php)$/, "")
    .split(/[/.]/)
    .filter((segment) => segment && !isIdSegment(segment))
    .map((segment) => segment.replace(/[-_]/g, "").toLowerCase());
}

/** `name` is an operation or a path. */
export function kindByName(name: string, pageURL: string): ProbedCall["namedLike"] {
  const segments = segmentsOf(name);
  // /user/7 is a record, and /user is whoever is signed in.
  const last = isIdSegment(name.replace(/\/$/, "").split("/").at(-1) ?? "") ? "" : (segments.at(-1) ?? "");
  if (segments.some((segment) => SESSION_AREA.test(segment)) || SESSION_NAME.test(last)) return "a session";
  // On the page /settings, /api/settings is the data.
  const { pathname, hash } = new URL(pageURL);
  if (segmentsOf(`${pathname}/${hash.slice(1)}`).includes(last)) return undefined;
  if (segments.some((segment) => TRANSLATION_AREA.test(segment)) || LANGUAGE_FILE.test(name)) return "translations";
  if (segments.some((segment) => FLAG_AREA.test(segment))) return "feature flags";
  return CONFIG_NAME.test(last) ? "configuration" : undefined;
}

/** By the last part of a name. Its first word leads: `GetUpdate` reads, and `markAll` writes. */
export function accessByName(name: string): "read" | "write" | undefined {
  const words = wordsOf(name.split(/[/.?=]/).findLast((part) => part && !isIdSegment(part)) ?? "");
  if (words.at(-1) === "mutation") return "write";
  const verb = [words[0], words.at(-1)].find((word = "") => READING.test(word) || WRITING.test(word));
  return verb === undefined ? undefined : READING.test(verb) ? "read" : "write";
}

/** Where routers keep a page's data: Nuxt and SvelteKit, React Router, Next.js's pages, and Gatsby. */
const LOADERS = [
  /^(.*)\/_(?:payload|_data)\.json$/,
  // React Router 8 writes /_.data after a trailing slash, and 7 writes /_root.data for the start page.
  /^(.*?)(?:\/_(?:root)?)?\.data$/,
  /\/_next\/data\/[^/]+(.*)\.json$/,
  /\/page-data(.*)\/page-data\.json$/,
];

/** Undefined unless the address is that of some page's data. Routers fetch those of linked pages ahead. */
export function isLoaderOf(url: string, pageURL: string): boolean | undefined {
  const path = LOADERS.map((loader) => loader.exec(new URL(url).pathname)?.[1]).find((found) => found !== undefined);
  if (path === undefined) return undefined;
  const [own, page] = [path, new URL(pageURL).pathname].map((place) => place.replace(/\/(index(\.html)?)?$/, "")) as [
    string,
    string,
  ];
  // A base path or a locale may stand before only one of them.
  return (
    own === page ||
    (own !== "" && page !== "" && (page.endsWith(own) || /^\/[a-z]{2}(-\w+)?$/.test(own.replace(page, ""))))
  );
}
