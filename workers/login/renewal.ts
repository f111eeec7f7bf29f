// Notices that the app has exchanged a token of the login for a new one.
import { unescape } from "node:querystring";
import type { AuthState } from "../../src/config/storage-state.js";
import type { Renewal } from "../../src/protocol/login.js";
import type { JobTask } from "../../src/protocol/messages.js";
import type { Exchange } from "../network/log.js";
import type { Session } from "../session/session.js";
import { withNewTokens, type Change } from "./new-tokens.js";

type Origin = AuthState["storageState"]["origins"][number] & { indexedDB?: unknown };
type Stored = Record<"local" | "tab", Record<string, string>> & { databases: unknown };

const WORDS = /[\w.~+/-]+/g;

async function readStored({ page, context }: Session, own: Origin | undefined): Promise<Stored> {
  const [local, tab] = await page.evaluate(() =>
    [localStorage, sessionStorage].map((storage) => Object.fromEntries(Object.entries<string>(storage))),
  );
  const all = own?.indexedDB ? (await context.storageState({ indexedDB: true })).origins : [];
  const now: Origin | undefined = all.find(({ origin }) => origin === own?.origin);
  return { local: local ?? {}, tab: tab ?? {}, databases: now?.indexedDB };
}

function sentIn(exchanges: Exchange[]): (value: string) => boolean {
  const text = exchanges
    .map(({ request: { url, headers, body = "" } }) => {
      const own = Object.entries(headers).filter(([name]) => !/^(accept|sec-|user-agent|referer)/.test(name));
      const content = `${new URL(url).search} ${own.join(" ")} ${body}`;
      return `${content} ${unescape(content)}`;
    })
    .join(" ");
  const words = new Set(text.match(WORDS));
  // A short value is part of a longer one by chance.
  return (value) => words.has(value) || (value.length >= 12 && text.includes(value));
}

async function isAnswerToWrite({ network }: Session, changes: Change[]): Promise<boolean> {
  const writes = network.log.exchanges.filter(
    ({ request, answeredBy }) => answeredBy === "server" && request.method === "POST",
  );
  const answers = await Promise.all(
    writes.map(async ({ response, body }) => `${await response?.headerValue("set-cookie")} ${String(await body)}`),
  );
  return changes.some(([, now]) => answers.some((answer) => answer.includes(now)));
}

export async function readRenewal(session: Session, { auth, visit, memory }: JobTask): Promise<Renewal | undefined> {
  if (!auth) return undefined;
  const { cookies, origins } = auth.storageState;
  const own: Origin | undefined = origins.find(({ origin }) => origin === new URL(visit.url).origin);
  const local = Object.fromEntries(own?.localStorage.map(({ name, value }) => [name, value]) ?? []);
  const old: Stored = { local, tab: auth.sessionStorage, databases: own?.indexedDB };
  const hasStored = own !== undefined || Object.keys(old.tab).length > 0;
  const [cookiesNow, now] = await Promise.all([
    session.context.cookies(),
    hasStored && session.frame.isOwn ? readStored(session, own) : old,
  ]);
  // What memory has answered is another visit's token, and long used up.
  const isRecalled = (value: string): boolean =>
    Array.isArray(memory) &&
    memory.some(({ headers, body }) => headers["set-cookie"]?.includes(value) || Buffer.from(body).includes(value));
  const wasSent = sentIn(session.network.log.exchanges.filter(({ answeredBy }) => answeredBy === "server"));
  const [stored, changes] = withNewTokens(old, now, ([was, is]) => wasSent(was) && !isRecalled(is));
  const newCookies = cookies.map((cookie) => {
    // A stored cookie may have an address in place of a domain and a path.
    const isSame = ({ name, domain, path }: typeof cookie): boolean =>
      name === cookie.name && domain === (cookie.domain ?? domain) && path === (cookie.path ?? path);
    const next = cookiesNow.find(isSame);
    if (!next?.value || next.value === cookie.value || isRecalled(next.value)) return cookie;
    if (cookie.name in (visit.themeSetup.cookies ?? {})) return cookie;
    changes.push([cookie.value, next.value]);
    return next;
  });
  if (changes.length === 0) return undefined;
  const renewed = own && {
    ...own,
    localStorage: Object.entries(stored.local).map(([name, value]) => ({ name, value })),
    ...(own.indexedDB !== undefined && { indexedDB: stored.databases }),
  };
  const storageState = { cookies: newCookies, origins: origins.map((each) => (each === own && renewed) || each) };
  return {
    state: { ...auth, storageState, sessionStorage: stored.tab },
    isByWrite: await isAnswerToWrite(session, changes),
  };
}
