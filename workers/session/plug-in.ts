// Puts the network's adapters on a page.
import type { Page } from "playwright";
import type { Cell } from "../../src/protocol/cell.js";
import type { JobTask } from "../../src/protocol/messages.js";
import type { UserInput } from "../common/page-messages.js";
import type { Driver } from "../driver/driver.js";
import type { InputLog } from "../inputs/input-log.js";
import { guardOwnRequests, recordOwnRequests } from "../network/adapters/hook-requests.js";
import { adaptProtocol } from "../network/adapters/protocol.js";
import { adaptRoutes } from "../network/adapters/routes.js";
import { adaptScenario } from "../network/adapters/scenario.js";
import type { ServerLink } from "../network/adapters/server.js";
import { loginJudge } from "../network/login.js";
import { trustLoopback } from "../network/loopback-requests.js";
import type { Network } from "../network/network.js";
import { installScript, type PageRuntime } from "./page-runtime.js";

interface Parts {
  page: Page;
  driver: Driver;
  runtime: PageRuntime;
  server: ServerLink | undefined;
  inputs: InputLog;
  willAct: boolean;
}

/** A route slows every request down, and cannot be added to a page that runs. So a plain visit goes without. */
function mayLoseHonesty({ visit, followers }: JobTask, network: Network): boolean {
  const { steps, scenario, otherSide, sweepsBetween } = visit as Partial<Cell>;
  return !network.isHonest || Boolean(steps?.length || scenario || otherSide || sweepsBetween || followers);
}

export async function plugIn(network: Network, task: JobTask, parts: Parts): Promise<void> {
  const { page, driver, runtime, server, inputs, willAct } = parts;
  const { visit, kind } = task;
  const context = page.context();
  const hasMocks = visit.mocks.length > 0;
  const guardsPopUps = network.isGuarded && (hasMocks || willAct || mayLoseHonesty(task, network));
  await Promise.all([
    adaptProtocol(driver, network, server && ((request) => server.headersFor(request))),
    (hasMocks || guardsPopUps || network.replayer) && adaptRoutes(context, network),
    // A login may take place in a pop-up.
    guardsPopUps && kind !== "login" && context.addInitScript(installScript("popUp")),
  ]);
  if (visit.scenario) trustLoopback(context.request, visit.url);
  if (visit.scenario) adaptScenario(page, network, (request, answer) => inputs.noteFetched(request, answer));
  if (visit.scenario && task.recording) recordOwnRequests(context, network, task);
  if (!visit.otherSide) return;
  if (kind !== "login") guardOwnRequests(context.request, network, visit.url);
  else network.isPartOfLogin = loginJudge(() => runtime.callEverywhere("readInput") as Promise<UserInput[]>);
}
