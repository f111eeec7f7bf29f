// Goes where the app sends a signed-out visitor, or else tries what its first page offers.
import { leadsBackTo, LOGIN_WORDS } from "../../src/shared/login-pages.js";
import { refusalOf } from "../../src/shared/safety/links.js";
import { isSamePlace, originOf, placeOf, withoutQuery } from "../../src/shared/urls.js";
import type { Way } from "../common/login-page.js";
import { partOf, type Seen, type Tab } from "./tab.js";
import { asksProvider, rankForm } from "./trust.js";

const MAX_WAYS = 12;
const CLICK_MS = 2000;
/** An app may wait a moment before it sends a visitor away. */
const QUIET_MS = { first: 1000, later: 300 };

export interface FoundForm {
  form: Seen;
  /** The page that leads a signed-out visitor to the form by itself. */
  guardedURL: string | undefined;
  /** If it was behind a control: each page that was looked at, as a signed-out visitor gets it. */
  strangers?: [url: string, page: Seen][];
}

interface Places {
  /** The first is where the user said to start. */
  urls: string[];
  /** The first is the login's own. */
  isGiven: boolean;
}

function wasRefused({ exchanges }: Tab): boolean {
  return exchanges.some(({ status }) => status === 401);
}

function hasMoved(from: string, to: string): boolean {
  return originOf(from) !== originOf(to) || !isSamePlace(from, to);
}

/** A name only moves a control up the list. */
function waysToTry({ ways, url: page }: Seen): [number, Way][] {
  const isNamed = ({ text, url }: Way): boolean => LOGIN_WORDS.test(`${text.replaceAll(" ", "")} ${url ?? ""}`);
  const mayLead = ({ text, url = page }: Way): boolean =>
    originOf(url) === originOf(page) ? !refusalOf({ url, text, isAction: false }) : asksProvider(url, page);
  const isFirst = ({ url, text }: Way, index: number): boolean =>
    ways.findIndex((other) => other.url === url && (url !== undefined || other.text === text)) === index;
  return [...ways.entries()]
    .filter(([index, way]) => mayLead(way) && isFirst(way, index))
    .toSorted(([, a], [, b]) => Number(isNamed(b)) - Number(isNamed(a)))
    .slice(0, MAX_WAYS);
}

/** Gives the page behind a control, if the credentials may be typed there. */
async function follow(tab: Tab, start: string, [index, way]: [number, Way]): Promise<[Seen, number] | undefined> {
  const { network } = tab.session;
  const page = await tab.load(start, QUIET_MS.later);
  if (page.ways[index]?.text !== way.text) return undefined;
  // Only on a page that turns its visitor away is a button known to have no data behind it.
  const isGate = page.isBare && (wasRefused(tab) || (hasMoved(start, page.url) && leadsBackTo(page.url, start)));
  tab.mark();
  network.keepToReads(!isGate);
  await (await partOf(page, index)).click({ timeout: CLICK_MS, noWaitAfter: true }).catch(() => {});
  const seen = await tab.settle(QUIET_MS.later * 2, ({ asksFor }) => asksFor === "password");
  const isProviders = tab.exchanges.some(
    ({ request }) => request.type === "document" && asksProvider(request.url, start),
  );
  const isOwn = [start, page.url].some((url) => originOf(url) === originOf(seen.url));
  const rank = isProviders || isOwn ? rankForm(seen, isProviders) : 0;
  // A page that was acted in sends nothing as it goes.
  if (rank === 0) await tab.session.page.goto("about:blank");
  network.keepToReads(false);
  return [seen, rank];
}

async function searchBehindControls(tab: Tab, start: string, ways: [number, Way][]): Promise<Seen> {
  const doubtful = new Map<string, [number, Way]>();
  for (const way of ways) {
    const [seen, rank] = (await follow(tab, start, way)) ?? [];
    if (seen && rank === 2) return seen;
    if (seen && rank === 1) doubtful.set(`${placeOf(seen.url)} ${seen.action}`, way);
  }
  const [only, another] = doubtful.values();
  const [seen, rank] = (only && !another && (await follow(tab, start, only))) || [];
  if (seen && rank) return seen;
  const names = [...doubtful.values()].map(([, { text }]) => `"${text}"`).join(" and ");
  throw new Error(
    another
      ? `${names} each lead to a form with a password, and one may make an account. Nothing was typed.`
      : `No login form is at ${withoutQuery(start)} , or behind its links and buttons. Nothing was typed.`,
  );
}

/** A form that says nothing of itself may make an account. Then one of the page's links leads to the login. */
async function preferSurer(tab: Tab, url: string, form: Seen): Promise<Seen> {
  const links = waysToTry(form).filter(([, way]) => way.url !== undefined && hasMoved(form.url, way.url));
  for (const link of links) {
    const [seen, rank] = (await follow(tab, url, link)) ?? [];
    if (!seen || !rank || seen.action === form.action || seen.isForNewAccount) continue;
    if (rank === 2) return seen;
    throw new Error(
      `${withoutQuery(form.url)} and ${withoutQuery(seen.url)} each have a form with a password, and one may make an account. Nothing was typed.`,
    );
  }
  return links.length > 0 ? tab.load(url, QUIET_MS.later) : form;
}

export async function findForm(tab: Tab, { urls, isGiven }: Places): Promise<FoundForm> {
  const strangers: [string, Seen][] = [];
  for (const url of urls) {
    const form = await tab.load(url, strangers.length === 0 ? QUIET_MS.first : QUIET_MS.later);
    const isSentHere = isGiven || hasMoved(url, form.url) || wasRefused(tab);
    const isStated = strangers.length === 0 && LOGIN_WORDS.test(placeOf(url));
    const rank = rankForm(form, isSentHere || isStated);
    const guardedURL = hasMoved(url, form.url) && !isGiven ? url : undefined;
    if (rank > 0) return { form: rank === 2 || isSentHere ? form : await preferSurer(tab, url, form), guardedURL };
    strangers.push([url, form]);
  }
  const page = strangers[0]?.[1];
  return {
    form: await searchBehindControls(tab, urls[0] ?? "", page ? waysToTry(page) : []),
    guardedURL: undefined,
    strangers,
  };
}
