import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import type { TLSSocket } from "node:tls";
import type { LoadedConfig } from "../../config/load-config.js";
import type { WebServer } from "../../config/schema/web-server.js";
import type { RunSettings } from "../../protocol/messages.js";
import type { Hide } from "../../report/passwords.js";
import { redactText, redactURL } from "../../report/redact.js";
import { CERTIFICATE_ADVICE, isLoopback } from "../../shared/certificates.js";
import { acceptsConnections } from "../../shared/connections.js";
import { StatecraftError } from "../../shared/errors.js";
import { mergeVariables } from "../../shared/processes.js";
import { resolveUserPath } from "../../shared/user-paths.js";
import { spawnGuard } from "./guarded.js";
import { ServerInterception } from "./interception.js";
import { ServerOutput } from "./output.js";

const POLL_MS = 100;

function failure(message: string, hint: string): StatecraftError {
  return new StatecraftError("WEB_SERVER_FAILED", message, hint);
}

/** An explicit URL must answer as Playwright demands. The base URL may have no page of its own. */
function answers(url: string, server: WebServer, rejectUnauthorized: boolean, signal: AbortSignal): Promise<boolean> {
  const client = url.startsWith("https:") ? https : http;
  return new Promise((resolve, reject) => {
    const options = { signal, agent: false, rejectUnauthorized };
    const request = client.get(url, options, (response) => {
      resolve((response.statusCode ?? 0) < (server.url ? 404 : 502));
      response.destroy();
    });
    request.on("error", ({ message }) => {
      // Waiting would not mend a certificate.
      if (!(request.socket as TLSSocket | null)?.authorizationError) return resolve(false);
      reject(failure(`The certificate of ${redactURL(url)} was refused: ${message}`, CERTIFICATE_ADVICE));
    });
  });
}

/** Starts the config's web servers, and ends the ones that it started. */
export class WebServers {
  readonly #project: LoadedConfig;
  readonly #hidePasswords: Hide;
  readonly #closing = new AbortController();
  readonly #guards = new Map<WebServer, { guard: ChildProcessWithoutNullStreams; exited: Promise<unknown> }>();
  #interception: ServerInterception | undefined;

  constructor(project: LoadedConfig, hidePasswords: Hide) {
    this.#project = project;
    this.#hidePasswords = hidePasswords;
  }

  /** May be called again, and then starts those that no longer answer. */
  async start(): Promise<RunSettings["interception"]> {
    const servers = this.#project.config.webServer ?? [];
    await Promise.all(servers.map((server) => this.#startOne(server)));
    return servers.some((server) => server.interceptFetch) ? { privateKey: this.#interception?.privateKey } : undefined;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#guards.keys()].map((server) => this.#stopOne(server)));
  }

  async #stopOne(server: WebServer): Promise<void> {
    const { guard, exited } = this.#guards.get(server) ?? {};
    guard?.stdin.destroy();
    await exited;
    this.#guards.delete(server);
  }

  async #startOne(server: WebServer): Promise<void> {
    const url = server.url ?? (server.port ? `http://localhost:${server.port}` : this.#project.config.baseURL);
    const name = server.name ?? `\`${redactText(server.command)}\``;
    const isRunning = await acceptsConnections(url);
    if (isRunning && this.#guards.has(server)) return;
    await this.#stopOne(server);
    if (isRunning && !server.reuseExistingServer) {
      throw failure(
        `Something already listens at ${redactURL(url)}.`,
        "Stop it, or set webServer.reuseExistingServer.",
      );
    }
    this.#closing.signal.throwIfAborted();
    const guard = isRunning ? undefined : this.#spawn(server);
    const output = new ServerOutput(server, guard, this.#hidePasswords);
    const awaitsOutputOnly = Boolean(
      guard && (server.wait?.stdout ?? server.wait?.stderr) && !server.url && !server.port,
    );

    const expiry = AbortSignal.timeout(server.timeout);
    const signal = AbortSignal.any([expiry, this.#closing.signal]);
    const isTrusted = isLoopback(url) || server.ignoreHTTPSErrors || this.#project.config.context?.ignoreHTTPSErrors;
    const responds = (): Promise<boolean> =>
      server.port && !server.url ? acceptsConnections(url) : answers(url, server, !isTrusted, signal);
    while (!output.hasAnnouncedStart && (awaitsOutputOnly || !(await responds()))) {
      const exitCode = guard?.exitCode;
      await sleep(POLL_MS, undefined, { signal: this.#closing.signal });
      if (!exitCode && !expiry.aborted) continue;
      const problem = exitCode
        ? `ended with code ${exitCode}`
        : `did not ${awaitsOutputOnly ? "print what webServer.wait asks for" : `answer at ${redactURL(url)}`} in ${server.timeout} ms`;
      const hint = "Run the command by hand, and check webServer.url and webServer.timeout.";
      throw failure(
        `The web server ${name} ${problem}. Its last output:\n${redactText(output.last).trim() || "(none)"}`,
        hint,
      );
    }
  }

  #spawn(server: WebServer): ChildProcessWithoutNullStreams {
    const { command, gracefulShutdown, cwd = ".", env, interceptFetch } = server;
    const folder = resolveUserPath(this.#project.configFolder, cwd);
    if (!existsSync(folder)) throw failure(`There is no folder at ${folder}.`, "Correct webServer.cwd.");
    const ownEnv = mergeVariables([process.env, { BROWSER: "none" }, { ...env }]);
    const allEnv = interceptFetch ? (this.#interception ??= new ServerInterception()).addTo(ownEnv) : ownEnv;
    const guard = spawnGuard({ command, gracefulShutdown }, folder, allEnv);
    this.#guards.set(server, { guard, exited: once(guard, "exit").catch(() => {}) });
    return guard;
  }
}
