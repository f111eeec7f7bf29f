import { REDACTED, redactURL } from "../report/redact.js";
import { withoutQuery } from "../shared/urls.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import type { Config } from "./schema/config.js";

/** The source of a config for discovered routes. It holds addresses only, never a response or a password. */
export function configSource({ baseURL, routes }: Config, storageState: string | undefined): string {
  const text = JSON.stringify;
  const lines = routes.map(({ id, path, states }) => {
    const auto = states.some((state) => state.derive) ? ', states: "auto"' : "";
    const hasToken = redactURL(withoutQuery(path)).includes(REDACTED);
    if (hasToken) return `    // This address holds a token. Take it from the environment: ${text(redactURL(path))}`;
    return `    { id: ${text(id)}, path: ${text(path)}${auto} },`;
  });
  return [
    'import { defineConfig } from "statecraft-ui";',
    "",
    '// "auto" derives the loading, empty, error and long-content states from the requests that a page makes.',
    "export default defineConfig({",
    `  baseURL: ${text(new URL(baseURL).origin)},`,
    ...(storageState ? [`  auth: { storageState: ${text(withForwardSlashes(storageState))} },`] : []),
    "  routes: [",
    ...lines,
    "  ],",
    "});",
    "",
  ].join("\n");
}
