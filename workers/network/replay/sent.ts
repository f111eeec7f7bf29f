// A request as a recording has it.
import { CREDENTIAL_NAME } from "../../../src/inputs/values.js";
import type { JobTask } from "../../../src/protocol/messages.js";
import { contentOf, moveOrigin, OWN_ORIGIN, type Content, type Sent } from "../../../src/recording/model.js";
import { BOUNDARY } from "../../../src/recording/request-values.js";
import type { PageRequest } from "../../common/page-messages.js";
import type { Exchange } from "../log.js";

/** The browser's own, and those of one connection or one trace. */
const NOT_THE_APPS =
  /^(:|sec-|if-|proxy-|x-statecraft|x-forwarded-|access-control-|next-router-|next-url)|^(accept-(encoding|charset)|host|origin|referer|user-agent|connection|content-length|cache-control|pragma|priority|purpose|dnt|upgrade.*|last-event-id|baggage|b3|x-requested-with)$|trace|(request|correlation)-?id/;

function isCredential(name: string, { visit }: JobTask): boolean {
  const isConfigs = Object.keys(visit.context.extraHTTPHeaders ?? {}).some((own) => own.toLowerCase() === name);
  return isConfigs || name === "cookie" || CREDENTIAL_NAME.test(name.replace(/(page|continuation)-?token/, ""));
}

export function credentialsIn({ headers }: PageRequest, task: JobTask): [string, string][] {
  return Object.entries(headers).filter(
    ([name]) => !NOT_THE_APPS.test(name) && name !== "cookie" && isCredential(name, task),
  );
}

/** Every request has these two, and they count only where the app has chosen them. */
function isDefault(name: string, value: string, { type }: PageRequest, { visit }: JobTask): boolean {
  const isUsual = (part: string): boolean =>
    /^\s*(\*(\/\*)?|application\/json|text\/(plain|javascript|event-stream))\s*(;|$)/.test(part);
  if (name === "accept") return !/^(fetch|xhr)$/.test(type) || value.split(",").every(isUsual);
  return name === "accept-language" && (value.includes(";q=") || ["*", "en-US", visit.context.locale].includes(value));
}

function bodyOf({ request, source, sentInstead, binaryBody }: Exchange): Content | undefined {
  const { body } = sentInstead ?? request;
  // As text, two bodies that are not UTF-8 may look the same.
  const bytes = binaryBody ?? (body?.includes("\uFFFD") ? source?.postDataBuffer() : undefined);
  return bytes ? contentOf(bytes) : body ? { text: body } : undefined;
}

export function toSent(exchange: Exchange, task: JobTask, isAnonymous: boolean): Sent {
  const request = exchange.sentInstead ?? exchange.request;
  const { url, method, type, headers } = request;
  const { origin } = new URL(task.settings.baseURL);
  const boundary = /boundary="?([^";]+)/.exec(headers["content-type"] ?? "")?.[1];
  const portable = (text: string): string =>
    moveOrigin(boundary ? text.replaceAll(boundary, BOUNDARY) : text, origin, OWN_ORIGIN);
  const own = Object.entries(headers).filter(
    ([name, value]) => !NOT_THE_APPS.test(name) && !isCredential(name, task) && !isDefault(name, value, request, task),
  );
  const body = bodyOf(exchange);
  return {
    method,
    url: portable(url.replace(/#.*/, "").replace(/(?<=^\w+:\/\/)[^/]*@/, "")),
    type,
    headers: Object.fromEntries(own.map(([name, value]) => [name, portable(value)])),
    body: body && { ...body, text: portable(body.text) },
    isAnonymous: isAnonymous || undefined,
  };
}
