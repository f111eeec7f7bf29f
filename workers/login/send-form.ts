// Types the credentials and sends them, once.
import type { ElementHandle } from "playwright";
import type { Credentials } from "../../src/protocol/login.js";
import { originOf, withoutQuery } from "../../src/shared/urls.js";
import { partOf, type Seen, type Tab } from "./tab.js";

/** A form may stay for a moment after it has been accepted. */
const QUIET_MS = { afterKey: 500, ofAnswer: 1500 };
/** Such as a consent, and "stay signed in". */
const MAX_CONFIRMATIONS = 2;
const MAX_QUOTED = 3;

/** The page that has the last word, and what it says that the form did not. */
export interface Answer {
  page: Seen;
  said: string;
}

export class Refusal extends Error {}

export function saidSince(before: Seen, after: Seen): string {
  const texts = after.texts.filter((text) => !before.texts.includes(text)).slice(0, MAX_QUOTED);
  return texts.length > 0 ? `The page says: "${texts.join(" ")}"` : "The page gives no reason.";
}

async function press(button: ElementHandle): Promise<void> {
  if (!(await button.isEnabled()))
    throw new Error("The form's button stays disabled, so it wants more than a name and a password.");
  await button.click({ noWaitAfter: true });
}

/** Enter, as a person would. The button is pressed only if that did nothing, so that there is one try. */
async function send(tab: Tab, form: Seen, field: ElementHandle): Promise<Seen> {
  tab.mark();
  if (!form.isEnterAnother) await field.press("Enter", { noWaitAfter: true });
  const after = await tab.settle(QUIET_MS.afterKey);
  const hasSent = tab.exchanges.some(({ request }) => /^(document|fetch|xhr)$/.test(request.type));
  const isSame = after.url === form.url && after.asksFor === form.asksFor && after.texts.join() === form.texts.join();
  if (form.isEnterAnother || (!hasSent && isSame)) await press(await partOf(after, "submit"));
  else if (after.asksFor !== form.asksFor) return after;
  return tab.settle(QUIET_MS.ofAnswer, ({ asksFor }) => asksFor === "password" && form.asksFor === "name");
}

async function type(form: Seen, part: "name" | "password", value: string): Promise<ElementHandle> {
  const field = await partOf(form, part);
  // Some fields are read-only until they have the focus.
  await field.focus();
  await field.fill(value.slice(0, -1));
  // Some forms enable their button on a key's event.
  await field.press("End");
  await field.type(value.slice(-1));
  return field;
}

function nameOf({ username }: Credentials, { url }: Seen): string {
  if (username) return username;
  throw new Error(`The form at ${withoutQuery(url)} also asks for a name. Set STATECRAFT_USERNAME, or auth.username.`);
}

export async function sendForm(tab: Tab, first: Seen, credentials: Credentials, appURL: string): Promise<Answer> {
  let form = first;
  if (form.asksFor === "name") {
    form = await send(tab, form, await type(form, "name", nameOf(credentials, form)));
    if (form.asksFor !== "password")
      throw new Refusal(`No password was asked for after the name. ${saidSince(first, form)}`);
  }
  if (form.otherRequired > 0)
    throw new Error("The form has one more field or box that must be filled in. No password was typed.");
  if (form.hasNameField) await type(form, "name", nameOf(credentials, form));
  let page = await send(tab, form, await type(form, "password", credentials.password));
  for (
    let count = 0;
    count < MAX_CONFIRMATIONS && page.canConfirm && originOf(page.url) !== originOf(appURL);
    count++
  ) {
    await (await partOf(page, "submit")).click({ noWaitAfter: true });
    page = await tab.settle(QUIET_MS.afterKey);
  }
  return { page, said: saidSince(form, page) };
}
