// A sitemap names the production host, so its paths are taken onto the origin being scanned. Nothing else is asked.
import { gunzipSync } from "node:zlib";
import sax from "sax";
import type { Link } from "../../src/protocol/probe.js";
import { readOwn, type OwnRead } from "../network/own-reads.js";
import type { Session } from "../session/session.js";

const MAX = { files: 12, links: 5000, redirects: 5 };
/** The specification's limit for one file. */
const MAX_BYTES = 50 * 1024 * 1024;
const TIMEOUT_MS = 3000;

type Get = (url: string) => Promise<OwnRead>;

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

async function download(get: Get, url: string, redirects = 0): Promise<string> {
  const response = await get(url);
  const [moved] = ontoOrigin([response.headers.location ?? []].flat(), url);
  if (moved && redirects < MAX.redirects) return download(get, moved, redirects + 1);
  const body = response.status < 300 ? response.body : Buffer.alloc(0);
  const isGzip = body[0] === 0x1f && body[1] === 0x8b;
  return new TextDecoder().decode(isGzip ? gunzipSync(body, { maxOutputLength: MAX_BYTES }) : body);
}

export async function readSitemaps(
  { driver, network, inputs }: Session,
  start: string,
): Promise<{ links: Link[]; robots: string }> {
  const get: Get = async (url) => {
    const response = await readOwn(driver, network.log, url, { timeoutMs: TIMEOUT_MS, maxBytes: MAX_BYTES });
    inputs.noteFetched({ url, method: "GET", headers: {} }, response);
    return response;
  };
  const read = (url: string): Promise<string> => download(get, url).catch(() => "");
  const robots = await read(new URL("/robots.txt", start).href);
  const named = [...robots.matchAll(/^[ \t]*sitemap[ \t]*:[ \t]*([^\s#]+)/gim)].map(([, address = ""]) => address);
  const files = new Set([
    ...ontoOrigin(named, start),
    ...["/sitemap.xml", "sitemap.xml"].map((file) => new URL(file, start).href),
  ]);
  const pages: string[] = [];
  let count = 0;
  for (const file of files) {
    if (++count > MAX.files || pages.length >= MAX.links) break;
    const sitemap = parseSitemap(await read(file));
    for (const inner of ontoOrigin(sitemap.sitemaps.slice(0, MAX.files), file)) files.add(inner);
    pages.push(...ontoOrigin(sitemap.pages.slice(0, MAX.links - pages.length), file));
  }
  return { links: pages.map((url) => ({ url, text: "", isAction: false, isInSitemap: true })), robots };
}
