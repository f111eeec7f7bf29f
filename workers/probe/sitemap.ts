// A sitemap names the production host, so its paths are taken onto the origin being scanned. Nothing else is asked.
import { gunzipSync } from "node:zlib";
import sax from "sax";
import type { Link, SiteFiles } from "../../src/protocol/probe.js";
import { firstLineOf } from "../../src/shared/errors.js";
import { pathOf, withoutQuery } from "../../src/shared/urls.js";
import { readOwn } from "../network/own-reads.js";
import type { Session } from "../session/session.js";

const MAX = { files: 12, links: 5000, redirects: 5 };
/** The specification's limit for one file. */
const MAX_BYTES = 50 * 1024 * 1024;

export interface Sitemap {
  pages: string[];
  sitemaps: string[];
}

/** XML, an RSS or Atom feed, or one address a line. A file that breaks off gives what came before. */
export function parseSitemap(text: string): Sitemap {
  if (!/^\s*</.test(text)) return { pages: text.split(/\s+/).filter((line) => /^https?:/.test(line)), sitemaps: [] };
  const found: Sitemap = { pages: [], sitemaps: [] };
  const parser = sax.parser(true);
  const open: string[] = [];
  let content = "";
  parser.onerror = (): void => void parser.resume();
  parser.ontext = parser.oncdata = (part): void => void (content += part);
  parser.onopentag = ({ name, attributes: { href } }): void => {
    // Images and videos have a `loc` too, inside an element of their own.
    open.push(name.replace(/^.*:/, ""));
    content = typeof href === "string" ? href : "";
  };
  parser.onclosetag = (): void => {
    const place = open.slice(-2).join(" ");
    if (place === "sitemap loc") found.sitemaps.push(content.trim());
    if (["url loc", "item link", "entry link"].includes(place)) found.pages.push(content.trim());
    open.pop();
  };
  parser.write(text);
  return found;
}

/** Where a file lists several hosts and the scanned one is among them, the others are other sites. */
function ontoOrigin(addresses: string[], base: string): string[] {
  const { origin } = new URL(base);
  const urls = addresses.filter((address) => URL.canParse(address, base)).map((address) => new URL(address, base));
  const own = urls.some((url) => url.origin === origin) ? urls.filter((url) => url.origin === origin) : urls;
  return own
    .filter(({ protocol }) => protocol.startsWith("http"))
    .map(({ pathname, search, hash }) => origin + pathname + search + hash);
}

export interface Patience {
  /** For one request. */
  timeoutMs: number;
  /** For all of them, by `performance.now()`. */
  deadline: number;
}

/** The server has no such file for this visitor. A bucket says 403 for that, and an app behind a login 401. */
function isAbsent(status: number): boolean {
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/** Gives nothing if the file is absent, and throws if it could not be read. */
async function download(session: Session, url: string, patience: Patience, redirects = 0): Promise<string | undefined> {
  const timeoutMs = Math.floor(Math.min(patience.timeoutMs, patience.deadline - performance.now()));
  if (timeoutMs <= 0) throw new Error("no time was left (timeouts.cell)");
  const limit = timeoutMs < patience.timeoutMs ? "timeouts.cell" : "timeouts.readiness";
  const response = await readOwn(session.driver, session.network.log, url, { timeoutMs, maxBytes: MAX_BYTES }).catch(
    (cause: Error) => {
      throw cause.name === "TimeoutError" ? new Error(`it did not come in ${timeoutMs} ms (${limit})`) : cause;
    },
  );
  session.inputs.noteFetched({ url, method: "GET", headers: {} }, response);
  const { status, headers, body } = response;
  const [moved] = ontoOrigin([headers.location ?? []].flat(), url);
  if (moved && redirects < MAX.redirects) return download(session, moved, patience, redirects + 1);
  if (isAbsent(status)) return undefined;
  if (status >= 300) throw new Error(`it answered ${status}`);
  const isGzip = body[0] === 0x1f && body[1] === 0x8b;
  return new TextDecoder().decode(isGzip ? gunzipSync(body, { maxOutputLength: MAX_BYTES }) : body);
}

export async function readSitemaps(
  session: Session,
  start: string,
  patience: Patience,
): Promise<SiteFiles & { links: Link[] }> {
  const problems: string[] = [];
  /** Only a file that another one names is missed if it is absent. An app answers for such a file with its own page. */
  async function read(url: string, isNamed: boolean, loss: string): Promise<string> {
    try {
      const text = await download(session, url, patience);
      if (isNamed && (text === undefined || /^\s*<(!doctype )?html/i.test(text))) throw new Error("it is not there");
      return text ?? "";
    } catch (error) {
      problems.push(`${pathOf(url)} could not be read: ${firstLineOf(error)}. ${loss}`);
      session.inputs.noteDoubt(`${withoutQuery(url)} could not be read`);
      return "";
    }
  }
  const robots = await read(new URL("/robots.txt", start).href, false, "Its rules and its sitemaps were not used.");
  const listed = [...robots.matchAll(/^[ \t]*sitemap[ \t]*:[ \t]*([^\s#]+)/gim)].map(([, address = ""]) => address);
  const named = new Set(ontoOrigin(listed, start));
  const files = new Set([...named, ...["/sitemap.xml", "sitemap.xml"].map((file) => new URL(file, start).href)]);
  const pages: string[] = [];
  let count = 0;
  let isCut = false;
  for (const file of files) {
    if (++count > MAX.files || pages.length >= MAX.links) {
      isCut ||= named.has(file);
      continue;
    }
    const sitemap = parseSitemap(await read(file, named.has(file), "Pages that only this sitemap names are missing."));
    for (const inner of ontoOrigin(sitemap.sitemaps.slice(0, MAX.files), file))
      [files, named].forEach((set) => set.add(inner));
    isCut ||= pages.length + sitemap.pages.length > MAX.links;
    pages.push(...ontoOrigin(sitemap.pages.slice(0, MAX.links - pages.length), file));
  }
  if (isCut) problems.push(`The sitemaps were read only up to ${MAX.files} files and ${MAX.links} addresses.`);
  return { links: pages.map((url) => ({ url, text: "", isAction: false, isInSitemap: true })), robots, problems };
}
