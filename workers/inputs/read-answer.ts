// Reads back what the browser got for one request.
import type { Request, Response } from "playwright";
import { NO_ANSWER, summarize } from "../../src/inputs/answer.js";
import { parseSetCookies } from "../../src/inputs/cookies.js";
import type { Read } from "../../src/protocol/inputs.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { stableText } from "../../src/shared/stable-text.js";
import type { Received } from "./describe-inputs.js";

const NOBODY_THERE = /NAME_NOT_RESOLVED|NAME_RESOLUTION|CONNECTION_REFUSED|INTERNET_DISCONNECTED|ADDRESS_UNREACHABLE/;
const MAX_REMEMBERED = 20_000;

/** A thread reads a script or a picture once a run, as long as its validator stays the same. */
const assets = new Map<string, Received>();
let assetsOfRun: string | undefined;

export function kindOf(request: Request): Read["kind"] {
  const type = request.resourceType();
  return type === "document" ? type : /fetch|xhr|eventsource/.test(type) ? "data" : "asset";
}

function assetKey({ visit, settings }: JobTask, response: Response): string | undefined {
  if (assetsOfRun !== settings.runId || assets.size > MAX_REMEMBERED) assets.clear();
  assetsOfRun = settings.runId;
  const { etag, "last-modified": modified, "content-length": length } = response.headers();
  const { referer: _, ...sent } = response.request().headers();
  if (kindOf(response.request()) !== "asset" || !(etag ?? modified)) return undefined;
  return stableText([
    response.url(),
    response.status(),
    etag,
    modified,
    length,
    sent,
    visit.auth,
    visit.themeSetup.cookies,
  ]);
}

/** Whether a cookie, as "name=value", is one that the visit starts with: the login's or the theme's. */
export function isGivenCookie({ visit, auth }: JobTask, cookie: string): boolean {
  return (
    Object.entries(visit.themeSetup.cookies ?? {}).some(([name, value]) => cookie === `${name}=${value}`) ||
    (auth?.storageState.cookies ?? []).some(({ name, value }) => cookie === `${name}=${value}`)
  );
}

function withGivenCookies(task: JobTask, asset: Received): Received {
  const given = (asset.headers.cookie ?? "").split("; ").filter((cookie) => isGivenCookie(task, cookie));
  return { ...asset, headers: { ...asset.headers, cookie: given.join("; ") } };
}

async function readResponse(
  response: Response,
  read: Omit<Read, "extent" | "headers">,
  isComplete: boolean,
): Promise<Received | undefined> {
  const status = response.status();
  const isBodiless = status === 204 || (status >= 300 && (status < 400 || read.kind === "asset"));
  const [sent, headers, kept] = await Promise.all([
    response.request().allHeaders(),
    read.kind === "asset" ? response.headers() : response.allHeaders(),
    isComplete && !isBodiless && response.request().resourceType() !== "media"
      ? response.body().catch(() => undefined)
      : undefined,
  ]);
  // The browser drops the bytes of a font once it has decoded them, and then gives none.
  const isBinary = /font|image|media/.test(response.request().resourceType());
  const body = kept?.length === 0 && isBinary && headers["content-length"] !== "0" ? undefined : kept;
  const isImmutable = isBinary && /immutable/.test(headers["cache-control"] ?? "");
  const hasValidator = read.kind === "asset" && ("etag" in headers || "last-modified" in headers);
  // A page rarely reads the body of an error.
  const extent = body
    ? "body"
    : isBodiless || isImmutable || status >= 400
      ? "status"
      : hasValidator
        ? "validator"
        : undefined;
  if (!extent) return undefined;
  // The browser passes on what its cache had.
  return {
    ...read,
    headers: sent,
    extent,
    ...summarize({ status: status === 304 ? 200 : status, headers, body }, { ...read, extent }),
  };
}

/** Gives nothing if that cannot be known. */
export async function readAnswer(
  task: JobTask,
  request: Request,
  {
    response,
    isComplete,
    isIntercepted,
  }: { response: Response | undefined; isComplete: boolean; isIntercepted: boolean },
): Promise<Received | undefined> {
  const read = { method: request.method(), url: request.url(), kind: kindOf(request), isIntercepted };
  if (!response) {
    const isUnheard = NOBODY_THERE.test(request.failure()?.errorText ?? "");
    return isUnheard ? { ...read, headers: request.headers(), extent: "status", ...NO_ANSWER } : undefined;
  }
  const key = assetKey(task, response);
  const received = assets.get(key ?? "") ?? (await readResponse(response, read, isComplete));
  // Cookies that one visit got by itself are not those of the next.
  if (key && received?.extent === "body" && !assets.has(key)) assets.set(key, withGivenCookies(task, received));
  return received;
}

/** Adds the cookies that this very request sent and got. An asset is read without them, which saves two calls. */
export async function withCookies(asset: Received, response: Response): Promise<Received> {
  const [sent, got] = await Promise.all([response.request().allHeaders(), response.allHeaders()]);
  return { ...asset, headers: sent, cookies: parseSetCookies(got["set-cookie"]) };
}
