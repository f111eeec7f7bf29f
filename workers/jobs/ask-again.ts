// Repeats a read of a server that answers under a visit's mocks. It opens no page.
import { setTimeout as sleep } from "node:timers/promises";
import { ask } from "../../src/inputs/ask.js";
import type { InterceptedAnswer } from "../../src/protocol/inputs.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { ServerLink } from "../network/adapters/server.js";
import { Network } from "../network/network.js";

const askAgain: JobCode<"ask-again"> = (run) => {
  const { task } = run;
  const { read, askSettings } = task.visit;
  const server = new ServerLink(task, new Network(run), false);
  let answer: InterceptedAnswer | undefined;
  return {
    output: () => answer,
    async steps() {
      await server.open();
      const ticket = server.headersFor({ ...read, body: undefined, type: read.kind === "data" ? "fetch" : read.kind });
      const summary = await ask({ ...read, headers: { ...read.headers, ...ticket } }, askSettings);
      // The server may answer before it has told of its last fetch.
      while (server.inFlight > 0 && !run.isStopped) await sleep(5);
      answer = { ...summary, serverFetches: server.outcomes };
    },
    afterSteps: async () => server.close(),
  };
};

export default askAgain;
