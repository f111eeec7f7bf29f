// Tells a login's own writes from those of the pages before and after it, by what they carry and what set them off.
import { unescape } from "node:querystring";
import type { PageRequest, UserInput } from "../common/page-messages.js";
import type { Exchange } from "./log.js";

/** The exchange of a code, or of a refresh token, as OAuth 2.0 has it. */
const OAUTH_GRANT = /\bgrant_type"?[=:]\s*"?(authorization_code|refresh_token)\b/;
/** Longer than a UUID, which may be the id of a record. */
const TOKEN = /[\w.~+/=-]{40,}/g;
/** A shorter value is in a request by chance. */
const LEAST_TYPED_LENGTH = 3;

function contentOf({ body = "", headers }: PageRequest): string {
  const basic = Buffer.from(/^basic (.*)/i.exec(headers.authorization ?? "")?.[1] ?? "", "base64").toString();
  return [body, unescape(body.replaceAll("+", " ")), basic].join("\n");
}

export function loginJudge(readInput: () => Promise<UserInput[]>): (exchange: Exchange) => Promise<boolean> {
  /** A typed value or a press explains one request. The page after the login may well mention the user's name. */
  const spent = new Set<string>();
  const parts: Exchange[] = [];
  /** From then on a press is no part of the login: it may dismiss a tour, or accept new terms. */
  let hasSentSecret = false;

  async function passesTokenOn({ body = "" }: PageRequest): Promise<boolean> {
    const answers = await Promise.all(parts.map(async (part) => String((await part.body) ?? "")));
    return answers.some((answer) => answer.match(TOKEN)?.some((token) => body.includes(token)));
  }

  return async (exchange) => {
    const { request } = exchange;
    if (request.type === "document") return (hasSentSecret = true);
    if (request.type === "ping") return false;
    const content = contentOf(request);
    const isCarried = (value: string): boolean =>
      value.length >= LEAST_TYPED_LENGTH && [value, JSON.stringify(value)].some((form) => content.includes(form));
    const inputs = await readInput();
    const reasons = inputs
      .flatMap(({ typed, press }) => [...typed.filter(isCarried), ...(press && !hasSentSecret ? [press] : [])])
      .filter((reason) => !spent.has(reason));
    for (const reason of reasons) spent.add(reason);
    hasSentSecret ||= inputs.some(({ password }) => password !== undefined && isCarried(password));
    const isPart = reasons.length > 0 || OAUTH_GRANT.test(content) || (await passesTokenOn(request));
    if (isPart) parts.push(exchange);
    return isPart;
  };
}
