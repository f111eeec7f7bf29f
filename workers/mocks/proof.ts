import { setTimeout as sleep } from "node:timers/promises";
import { describeMock } from "../../src/contracts/mocks.js";
import type { Gate } from "../readiness/gate.js";
import type { Session } from "../session.js";

const LISTED_REQUESTS = 12;

function explainUnused({ mocks, requests }: Session): string {
  const seen = [...requests.dataRequests];
  const more = seen.length > LISTED_REQUESTS ? `\n  and ${seen.length - LISTED_REQUESTS} more` : "";
  const evidence =
    seen.length === 0
      ? "The page made no data requests. It may fetch on the server, where these mocks do not reach."
      : `The page's data requests were:\n  ${seen.slice(0, LISTED_REQUESTS).join("\n  ")}${more}`;
  return `Nothing used the mock for ${mocks.unused.map(describeMock).join(", ")}, so the picture does not show this state. ${evidence}`;
}

/** A picture shows its state only if the page really got that state's answers. */
export function mocksGate(session: Session): Gate {
  return {
    async pass(signal) {
      while (session.mocks.unused.length > 0) await sleep(10, undefined, { signal });
    },
    waitingFor: () => "the state's mocks to be used",
    failure: () => ({ code: "MOCK_UNUSED", message: explainUnused(session) }),
  };
}
