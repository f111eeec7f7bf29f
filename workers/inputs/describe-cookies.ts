// Pure: what may be stored of the cookies that a visit sent, and of those that its page read.
import { unescape } from "node:querystring";
import { describeCookie } from "../../src/inputs/cookies.js";
import { CREDENTIAL_NAME, withReferences, withValues, type Values } from "../../src/inputs/values.js";
import type { AnswerSummary, CookieInput } from "../../src/protocol/inputs.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { holdsCredential } from "../../src/report/redact.js";

/** A word this long may be a token, whatever its cookie is called. */
const TOKEN_LIKE = /[\w+=-]{16,}/;

type Task = Pick<JobTask, "visit" | "auth">;

export class SentCookies {
  /** The names of those that can be neither stored nor had again. */
  readonly withheld = new Set<string>();
  /** From "name=value" to what stands for it in a stored read. */
  readonly #templates = new Map<string, string>();

  constructor({ visit, auth }: Task) {
    for (const { name, value } of auth?.storageState.cookies ?? [])
      this.#templates.set(`${name}=${value}`, `${name}={{cookie/${name}}}`);
    for (const [name, value] of Object.entries(visit.themeSetup.cookies ?? {}))
      this.#templates.set(`${name}=${value}`, `${name}=${value}`);
  }

  /** A later read will send what this answer sets then. Gives the values that may also turn up in a header or a query. */
  noteAnswer({ cookies }: AnswerSummary, index: number): [name: string, value: string][] {
    return cookies.flatMap(({ name, value }): [string, string][] => {
      const reference = `${index}.cookie/${encodeURIComponent(name)}`;
      if (!this.#templates.has(`${name}=${value}`)) this.#templates.set(`${name}=${value}`, `${name}={{${reference}}}`);
      return TOKEN_LIKE.test(value) ? [[reference, value]] : [];
    });
  }

  templateOf(header: string, known: Values): string {
    const cookies = header.split("; ").filter(Boolean);
    return cookies.flatMap((cookie) => this.#templates.get(cookie) ?? this.#madeInBrowser(cookie, known)).join("; ");
  }

  /** The page or a scenario has set it, so it has to be stored to be sent again. */
  #madeInBrowser(cookie: string, known: Values): string | [] {
    const [, name = "", value = cookie] = /^([^=]*)=(.*)/.exec(cookie) ?? [];
    const template = withReferences(value, known);
    const literal = unescape(withValues(template, () => ""));
    const mayBeSecret = CREDENTIAL_NAME.test(name) || TOKEN_LIKE.test(literal) || holdsCredential(literal);
    if (literal === "" || !mayBeSecret) return cookie.slice(0, cookie.length - value.length) + template;
    this.withheld.add(name);
    return [];
  }
}

/** For a page that has read its cookies: all that it can have seen. */
export function readableCookies({ auth }: Task, answers: AnswerSummary[], shown: string): CookieInput[] {
  const ofLogin = (auth?.storageState.cookies ?? []).filter(({ httpOnly }) => !httpOnly);
  const lastOfEach = <Cookie extends { name: string }>(cookies: Cookie[]): Cookie[] => [
    ...new Map(cookies.map((cookie) => [cookie.name, cookie])).values(),
  ];
  return [
    ...lastOfEach(ofLogin).map(({ name, value }) => describeCookie(name, value, shown, CREDENTIAL_NAME.test(name))),
    ...answers.flatMap(({ cookies }, setBy) =>
      lastOfEach(cookies).flatMap(({ name, value, isReadable }) =>
        isReadable ? { ...describeCookie(name, value, shown), setBy } : [],
      ),
    ),
  ];
}
