import { REDACTED, redactURL } from "../report/redact.js";
import { routeURL, withoutQuery } from "../shared/urls.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { isRecord } from "../shared/is-record.js";
import type { Config, State } from "./schema/config.js";

/** As a person would type it. Selectors are full of double quotes. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isRecord(value))
    return typeof value === "string" && /^[^'\\\p{C}]*"[^'\\\p{C}]*$/u.test(value)
      ? `'${value}'`
      : JSON.stringify(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{ ${entries.map(([key, inner]) => `${key}: ${literal(inner)}`).join(", ")} }`;
}

/** The states of one `derive: "partial"` are written as that one. */
function stateLines(states: State[]): string[] {
  const written = states.map(({ id, family, derive, steps, viewports }) =>
    family ? { id: family, derive } : { id, derive, viewports, steps },
  );
  return [...new Set(written.map((state) => `        ${literal(state)},`))];
}

/** The keys that stand for flags of `init`. */
export function pageSettingLines({
  hide = [],
  ignoreHTTPSErrors,
}: {
  hide?: string[];
  ignoreHTTPSErrors?: boolean;
}): string[] {
  return [
    ...(hide.length > 0 ? [`  hide: ${literal(hide)},`] : []),
    ...(ignoreHTTPSErrors ? ["  context: { ignoreHTTPSErrors: true },"] : []),
  ];
}

/** The variables, and never their values. */
function authLines({ auth }: Config, storageState: string | undefined): string[] {
  if (storageState) return [`  auth: { storageState: ${JSON.stringify(withForwardSlashes(storageState))} },`];
  const name = auth?.username ? "username: process.env.STATECRAFT_USERNAME, " : "";
  return auth?.password ? [`  auth: { ${name}password: process.env.STATECRAFT_PASSWORD },`] : [];
}

function fileOf(comment: string, keys: string[], auth: string[]): string {
  const [address, ...rest] = keys;
  return [
    'import { defineConfig } from "statecraft-ui";',
    "",
    `// ${comment}`,
    "export default defineConfig({",
    address,
    ...auth,
    ...rest,
    "});",
    "",
  ].join("\n");
}

/** The source of a config for discovered routes. It holds addresses and the names of controls, never a response or a password. */
export function configSource(config: Config, storageState: string | undefined, settings: string[]): string {
  const { baseURL, routes, isStorybook } = config;
  const text = JSON.stringify;
  if (isStorybook)
    return fileOf(
      'A theme can set Storybook\'s globals: themes: ["light", { id: "dark", globals: { theme: "dark" } }]',
      [`  storybook: ${text(routeURL(baseURL, ""))},`, ...settings],
      authLines(config, storageState),
    );
  const lines = routes.map(({ id, path, states }) => {
    const auto = states.some((state) => state.derive) ? ', states: "auto"' : "";
    const hasToken = redactURL(withoutQuery(path)).includes(REDACTED);
    if (hasToken) return `    // This address holds a token. Take it from the environment: ${text(redactURL(path))}`;
    if (states.some(({ steps, family }) => steps ?? family))
      return [
        "    {",
        `      id: ${text(id)},`,
        `      path: ${text(path)},`,
        "      states: [",
        ...stateLines(states),
        "      ],",
        "    },",
      ].join("\n");
    return `    { id: ${text(id)}, path: ${text(path)}${auto} },`;
  });
  return fileOf(
    '"auto" derives the loading, empty, error and long-content states from the requests that a page makes.',
    [`  baseURL: ${text(new URL(baseURL).origin)},`, ...settings, "  routes: [", ...lines, "  ],"],
    authLines(config, storageState),
  );
}
