// Signs in with a name and a password, and makes sure that it worked.
import type { AuthState } from "../../src/config/storage-state.js";
import type { Credentials, LoginVisit } from "../../src/protocol/login.js";
import { isSamePlace, originOf, withoutQuery } from "../../src/shared/urls.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { findForm } from "./find-form.js";
import { Refusal, saidSince, sendForm } from "./send-form.js";
import { Tab, type Seen } from "./tab.js";

const QUIET_MS = 500;

/** With every field painted over. */
export function pictureOf({ context }: Session): Promise<Buffer | undefined> {
  const page = context.pages().at(-1);
  const mask = page?.frames().map((frame) => frame.locator("input:not([type=submit], [type=button])"));
  return Promise.resolve(page?.screenshot({ mask, maskColor: "#cbd5e1", timeout: 5000 })).catch(() => undefined);
}

/** A query may hold a code that is good for one use, or the password of a form that was sent by GET. */
function withoutQueries(url: string): string {
  return url.replace(/\?[^#]*/g, "").replace(/#(?!!?\/).*/, "");
}

/** An app that refuses a password may go back to a public page, with an alert at most. */
async function isAllAsBefore(tab: Tab, landing: Seen, strangers: [string, Seen][]): Promise<boolean> {
  const isAsBefore = (now: Seen, before: Seen): boolean =>
    isSamePlace(now.url, before.url) &&
    now.texts.filter((text) => !now.alerts.includes(text)).join() === before.texts.join() &&
    now.ways.map(({ text }) => text).join() === before.ways.map(({ text }) => text).join();
  if (!strangers.some(([, before]) => isAsBefore(landing, before))) return false;
  for (const [url, before] of strangers) if (!isAsBefore(await tab.load(url, QUIET_MS), before)) return false;
  return true;
}

export async function signInByForm(
  session: Session,
  run: RunningJob<LoginVisit>,
  credentials: Credentials,
  keepPicture: (picture: Buffer | undefined) => void,
): Promise<Pick<AuthState, "form">> {
  const { url, otherURLs, isLoginPage } = run.task.visit;
  const tab = new Tab(session, run);
  session.network.keepToReads(false);
  const { form, guardedURL, strangers } = await findForm(tab, { urls: [url, ...otherURLs], isGiven: isLoginPage });
  const { page, said } = await sendForm(tab, form, credentials, url);
  keepPicture(await pictureOf(session));
  const place = withoutQuery(form.url);
  if (page.asksFor === "code")
    throw new Error(`After the password, ${withoutQuery(page.url)} asks for a code, which cannot be automated.`);
  const isBack = originOf(page.url) === originOf(url);
  const isForm = (seen: Seen): boolean =>
    seen.asksFor !== undefined && seen.action === form.action && seen.asksFor === form.asksFor;
  const wasRefused = tab.exchanges.some(({ request, status = 0 }) => request.method === "POST" && status >= 400);
  if (isForm(page) && wasRefused) throw new Refusal(`The form at ${place} did not let the user in. ${said}`);
  // What counts is that a page which loads anew is signed in, as each cell's will be.
  const landing = isBack ? withoutQueries(page.url) : url;
  const again = await tab.load(guardedURL ?? landing, QUIET_MS);
  const isInside = originOf(again.url) === originOf(url) && !isForm(again) && again.asksFor !== "code";
  // A login behind a button is not shown again, whether or not it worked.
  const isStillAsked =
    guardedURL === undefined && (page.asksFor === "password" || !isBack) && (isForm(page) || !isBack);
  if (isInside && again.asksFor === "password" && again.isBare && !isStillAsked)
    throw new Error(
      `After the password, ${withoutQuery(again.url)} asks for another, as it does for one that has expired.`,
    );
  if (isInside && strangers && (await isAllAsBefore(tab, again, strangers)))
    throw new Refusal(
      `The form at ${place} did not let the user in: the pages are as they were. ${saidSince(strangers[0]?.[1] ?? form, page)}`,
    );
  if (isInside && !isStillAsked) return { form: { url: place, landing: withoutQueries(again.url) } };
  if (isBack && !page.asksFor && !page.isBare)
    throw new Error(`The form at ${place} let the user in, and the app forgot that when the page was loaded again.`);
  throw new Refusal(`The form at ${place} did not let the user in. ${said}`);
}
