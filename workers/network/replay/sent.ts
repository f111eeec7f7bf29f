// A request as a recording has it.
import { CREDENTIAL_NAME } from "../../../src/inputs/values.js";
import type { JobTask } from "../../../src/protocol/messages.js";
import { contentOf, moveOrigin, OWN_ORIGIN, type Content, type Sent } from "../../../src/recording/model.js";
import { BOUNDARY } from "../../../src/recording/request-values.js";
import type { PageRequest } from "../../common/page-messages.js";
import type { Exchange } from "../log.js";

/** The browser's own, and those of one connection or one trace. */
const NOT_THE_APPS =
  /^(:|sec-|if-|proxy-|x-statecraft|x-forwarded-|access-control-|next-router-|next-url)|^(accept|accept-(encoding|language|charset)|host|origin|referer|user-agent|connection|content-length|cache-control|pragma|priority|purpose|dnt|upgrade.*|last-event-id|baggage|b3|x-requested-with)$|trace|(request|correlation)-?id/;

function isCredential(name: string, { visit }: JobTask): boolean {
  const isConfigs = Object.keys(visit.context.extraHTTPHeaders ?? {}).some((own) => own.toLowerCase() === name);
  return isConfigs || name === "cookie" || CREDENTIAL_NAME.test(name.replace(/(page|continuation)-?token/, ""));
}

export function credentialsIn({ headers }: PageRequest, task: JobTask): [string, string][] {
  return Object.entries(headers).filter(
    ([name]) => !NOT_THE_APPS.test(name) && name !== "cookie" && isCredential(name, task),
  );
}

function bodyOf({ request, source, sentInstead, binaryBody }: Exchange): Content | undefined {
  const { body } = sentInstead ?? request;
  // As text, two bodies that are not UTF-8 may look the same.
  const bytes = binaryBody ?? (body?.includes("\uFFFD") ? source?.postDataBuffer() : undefined);
  return bytes ? contentOf(bytes) : body ? { text: body } : undefined;
}

export function toSent(exchange: Exchange, task: JobTask, isAnonymous: boolean): Sent {
  const { url, method, type, headers } = exchange.sentInstead ?? exchange.request;
  const { origin } = new URL(task.settings.baseURL);
  const boundary = /boundary="?([^";]+)/.exec(headers["content-type"] ?? "")?.[1];
  const portable = (text: string): string =>
    moveOrigin(boundary ? text.replaceAll(boundary, BOUNDARY) : text, origin, OWN_ORIGIN);
  const own = Object.entries(headers).filter(([name]) => !NOT_THE_APPS.test(name) && !isCredential(name, task));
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
