import type { BrowserContext } from "playwright";
import type { Link } from "../../src/protocol/probe.js";

const MAX_FILES = 6;
const MAX_LINKS = 5000;
const TIMEOUT_MS = 3000;

/** A sitemap names the production host, so its paths are taken onto the origin being scanned. Nothing else is asked. */
export async function readSitemap(context: BrowserContext, origin: string): Promise<Link[]> {
  const files = [`${origin}/sitemap.xml`];
  const links: Link[] = [];
  for (const file of files) {
    const response = await context.request.get(file, { timeout: TIMEOUT_MS, maxRedirects: 0 }).catch(() => undefined);
    const xml = response?.ok() ? await response.text() : "";
    const addresses = [...xml.matchAll(/<loc>\s*(?:<!\[CDATA\[)?(https?:[^<\s\]]+)/g)].map(([, address = ""]) =>
      address.replaceAll("&amp;", "&"),
    );
    const urls = addresses.filter((address) => URL.canParse(address)).map((address) => new URL(address));
    const own = urls.some((url) => url.origin === origin) ? urls.filter((url) => url.origin === origin) : urls;
    const local = own
      .slice(0, MAX_LINKS - links.length)
      .map(({ pathname, search, hash }) => origin + pathname + search + hash);
    if (xml.includes("<sitemapindex")) files.push(...local.slice(0, MAX_FILES - files.length));
    else links.push(...local.map((url) => ({ url, text: "Listed in the sitemap", isAction: false })));
  }
  return links;
}
