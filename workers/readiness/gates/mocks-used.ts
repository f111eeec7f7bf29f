import { setTimeout as sleep } from "node:timers/promises";
import { describeMock } from "../../../src/config/schema/mocks.js";
import type { JobTask } from "../../../src/protocol/messages.js";
import { operationsOf } from "../../mocks/codecs/all.js";
import { isBackground } from "../../network/kinds.js";
import type { Exchange } from "../../network/log.js";
import { explainServer } from "../../session/server-reach.js";
import type { Session } from "../../session/session.js";
import type { Gate } from "../gate.js";

const LISTED_REQUESTS = 12;

function isListed({ request }: Exchange): boolean {
  return ["fetch", "xhr", "eventsource", "websocket"].includes(request.type) && !isBackground(request);
}

function describe({ request, onServer, frames }: Exchange): string {
  const url = request.url.slice(0, 200);
  if (frames) return `WebSocket ${url.replace(/^http/, "ws")}`;
  return [request.method, url, ...(onServer ? ["(on the server)"] : operationsOf(request))].join(" ");
}

function explainUnused(session: Session, task: JobTask): string {
  const { mocks, network } = session;
  const seen = [...new Set(network.log.exchanges.filter(isListed).map(describe))];
  const reach = explainServer(session, task, ({ request }) => mocks.isOwnFor(request));
  const more = seen.length > LISTED_REQUESTS ? `\n  and ${seen.length - LISTED_REQUESTS} more` : "";
  const evidence =
    seen.length === 0
      ? "The page made no data requests."
      : `The page's data requests were:\n  ${seen.slice(0, LISTED_REQUESTS).join("\n  ")}${more}`;
  return `Nothing used the mock for ${mocks.unused.map(describeMock).join(", ")}, so the picture does not show this state. ${evidence}\n${reach}`.trim();
}

/** A picture shows its state only if the page really got that state's answers. */
export const mocksUsed: Gate = {
  order: 30,
  hurries: true,
  async pass({ session, signal }) {
    while (session.mocks.unused.length > 0) await sleep(10, undefined, { signal });
  },
  waitingFor: () => "the state's mocks to be used",
  failure: ({ session, run }) => ({ code: "MOCK_UNUSED", message: explainUnused(session, run.task) }),
};
