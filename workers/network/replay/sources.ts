// Where a request's answer comes from when there is a recording: the front end that is under test, or the recording.
import { readdirSync } from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import { lookup } from "mrmime";
import type { JobTask } from "../../../src/protocol/messages.js";
import { isLoopback } from "../../../src/shared/certificates.js";
import { entryAt } from "../../../src/shared/real-paths.js";
import { DEV_SOCKET, type PageRequest } from "../../common/page-messages.js";
import { urlMatcher } from "../../mocks/match.js";
import { isData } from "../kinds.js";
import type { Exchange } from "../log.js";

/** An "asset" is replayed if it was recorded, and is otherwise loaded. "data" never reaches a server. */
export type Source = "live" | "asset" | "data";

/** A framework's router asks the front end's server for the next page, and its dev tools for their own things. */
const FRAMEWORKS_PATH =
  /\/(_next|_nuxt|_app|_astro|@vite|@fs|@id|node_modules)\/|\/__(next|vite|nuxt|webpack|manifest)|(__data\.json|_payload\.json|\.data|\.hot-update\.json)$/;
const ASSET_TYPE = /^(image|font|audio|video|model)\/|javascript|\/css|wasm/;
const PICTURE_TYPES = ["image", "fetch", "xhr"];
/** Such as apps/web/public. */
const PUBLIC_FOLDER_DEPTH = 3;
const MAX_FOLDERS = 3000;

let listed: { runId: string; folders: string[] } | undefined;

function foldersIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.flatMap((entry) =>
      entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name) ? path.join(folder, entry.name) : [],
    );
  } catch {
    return [];
  }
}

/** A translation or a template that the app fetches is as much under test as its scripts. */
function isProjectsFile(pathname: string, { runId, codeFolders }: JobTask["settings"]): boolean {
  if (listed?.runId !== runId) {
    const levels = [[...new Set(codeFolders)]];
    while (levels.length <= PUBLIC_FOLDER_DEPTH)
      levels.push((levels.at(-1) ?? []).slice(0, MAX_FOLDERS).flatMap(foldersIn));
    listed = { runId, folders: [...new Set(levels.flat())].slice(0, MAX_FOLDERS) };
  }
  return listed.folders.some((folder) => {
    try {
      return entryAt(path.join(folder, pathname))?.isDirectory() === false;
    } catch {
      return false;
    }
  });
}

export class Sources {
  readonly #settings: JobTask["settings"];
  readonly #origin: string;
  readonly #basePath: string;
  readonly #listed: ["live" | "data", (url: string) => boolean][];
  readonly #files = new Map<string, boolean>();

  constructor({ settings, recording }: JobTask) {
    const { origin, pathname } = new URL(settings.baseURL);
    [this.#settings, this.#origin, this.#basePath] = [settings, origin, pathname.replace(/\/$/, "")];
    this.#listed = [
      ...(recording?.live ?? []).map(
        (pattern) => ["live", urlMatcher(pattern, this.#basePath)] as ["live", (url: string) => boolean],
      ),
      ...(recording?.keep ?? []).map(
        (pattern) => ["data", urlMatcher(pattern, this.#basePath)] as ["data", (url: string) => boolean],
      ),
    ];
  }

  /** On this machine, as a dev server's second port is. */
  isNear(url: string): boolean {
    return new URL(url).origin === this.#origin || isLoopback(url);
  }

  listedAs(url: string): Source | undefined {
    return this.#listed.find(([, matches]) => matches(url))?.[0];
  }

  of({ request, sender }: Pick<Exchange, "request" | "sender">): Source {
    const { url, type, method } = request;
    if (!url.startsWith("http") || sender === "statecraft") return "live";
    const given = this.listedAs(url) ?? (sender === "server" ? "data" : undefined);
    if (given) return given;
    if (type === "websocket" || type === "eventsource")
      return DEV_SOCKET.test(url) || this.#isFrameworks(request) ? "live" : "data";
    if (type === "document")
      return sender === "other frame" && !this.isNear(url) && method === "GET" ? "asset" : "live";
    if (method !== "GET" && method !== "HEAD") return this.#isFrameworks(request) ? "live" : "data";
    if (type === "media" || this.#isFrameworks(request) || this.#isFile(url)) return "live";
    const fileType = lookup(new URL(url).pathname) ?? "";
    if (isData(request) && !ASSET_TYPE.test(fileType)) return "data";
    const isPicture = type === "image" || (PICTURE_TYPES.includes(type) && fileType.startsWith("image/"));
    return isPicture || !this.isNear(url) ? "asset" : "live";
  }

  #isFrameworks({ url, headers, method }: PageRequest): boolean {
    const isPage = "rsc" in headers && method === "GET";
    return this.isNear(url) && (isPage || FRAMEWORKS_PATH.test(new URL(url).pathname));
  }

  #isFile(url: string): boolean {
    const { origin, pathname } = new URL(url);
    if (origin !== this.#origin || !/\.\w{1,10}$/.test(pathname)) return false;
    const paths = new Set([pathname, pathname.slice(pathname.startsWith(this.#basePath) ? this.#basePath.length : 0)]);
    if (!this.#files.has(pathname))
      this.#files.set(
        pathname,
        [...paths].some((each) => isProjectsFile(path.posix.normalize(unescape(each)), this.#settings)),
      );
    return this.#files.get(pathname) ?? false;
  }
}
