import type { LiveChange } from "../../src/config/schema/mocks.js";
import type { PageRequest } from "../common/page-messages.js";
import type { Reply } from "../driver/intercept.js";
import { emptied, emptiedHeaders, isLookupById } from "./empty.js";
import { lengthened } from "./lengthen.js";
import { parseJson } from "./match.js";

/** Changes a live response. Recorded ones could not be replayed: addresses carry dates and ids that differ between loads. */
export function changeReply(live: LiveChange, request: PageRequest, reply: Reply): Reply {
  const payload = reply.status < 300 ? parseJson(new TextDecoder().decode(reply.body)) : undefined;
  if (payload === undefined) return reply;
  const changed =
    live.change === "lengthen"
      ? lengthened(payload, live.paths)
      : live.change === "empty" && !isLookupById(request)
        ? emptied(payload)
        : undefined;
  if (changed === undefined) return reply;
  const { "content-length": _length, "content-encoding": _encoding, ...headers } = reply.headers;
  return {
    ...reply,
    headers: live.change === "empty" ? emptiedHeaders(headers) : headers,
    body: Buffer.from(JSON.stringify(changed)),
  };
}
