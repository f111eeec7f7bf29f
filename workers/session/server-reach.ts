// Says why a page's data is out of the mocks' reach.
import type { JobTask } from "../../src/protocol/messages.js";
import { withoutQuery } from "../../src/shared/urls.js";
import type { Exchange } from "../network/log.js";
import type { RunningJob } from "../thread/running-job.js";
import type { Session } from "./session.js";

function describeObstacle({ request, onServer }: Exchange): string {
  return `The server's ${request.method} ${withoutQuery(request.url)} stayed real: ${onServer?.obstacle}.`;
}

function isPrerendered(headers: Record<string, string>): boolean {
  return "x-nextjs-prerender" in headers || "x-nextjs-cache" in headers || "last-modified" in headers;
}

/** Node names no server, and is known by how it keeps a connection alive. A proxy hides what is behind it. */
export function mayBeNode(headers: Record<string, string>): boolean {
  const { server = "", "x-powered-by": framework = "", "keep-alive": keepAlive, connection } = headers;
  if (framework) return !/php|asp\.net|servlet|jsp|phusion|undertow|werkzeug/i.test(framework);
  if (server) return /nginx|openresty|caddy|cloudflare|envoy|vercel|netlify|traefik|node|amazon|awselb/i.test(server);
  const isFrameworks = Object.keys(headers).some((name) => /^x-(nextjs|sveltekit|nuxt|nitro|remix|astro)/.test(name));
  return isFrameworks || /^timeout=\d+$/.test(keepAlive ?? "") || connection === "close";
}

/** `isMissed` picks the server's requests that the state should have changed. */
export function explainServer(
  { server, frame }: Session,
  { settings }: JobTask,
  isMissed: (fetch: Exchange) => boolean,
): string {
  if (!settings.interception)
    return mayBeNode(frame.headers) ? "If the page fetches on the server, set webServer.interceptFetch." : "";
  if (!settings.interception.privateKey)
    return "The app's server was already running, so its own fetches cannot be intercepted. Stop it, and let Statecraft start it.";
  const blocked = server?.fetches.find((fetch) => fetch.onServer?.obstacle && isMissed(fetch));
  if (blocked) return describeObstacle(blocked);
  if (isPrerendered(frame.headers) && !frame.headers["x-nextjs-postponed"])
    return "The page is prerendered, so the server fetched nothing for this visit. Render it on request, or scan a dev server.";
  if (!server?.wasReached)
    return "The page did not come from a Node process that webServer.command started, or that command replaces NODE_OPTIONS.";
  return 'The server made no such fetch for this page. Data that it reads straight from a database, or from a cache such as unstable_cache or "use cache", cannot be forced.';
}

/** A state can pass on one use of its mock, while another part of the page still shows real data. */
export function noteObstacles({ server, mocks }: Session, { notes, failures }: RunningJob): void {
  const missed = server?.fetches.find(({ request, onServer }) => onServer?.obstacle && mocks.isOwnFor(request));
  if (!missed) return;
  notes.metObstacle = true;
  if (failures.length === 0) (notes.warnings ??= []).push(describeObstacle(missed));
}
