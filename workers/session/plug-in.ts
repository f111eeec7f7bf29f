// Puts the network's adapters on a page.
import type { Page } from "playwright";
import type { Cell } from "../../src/protocol/cell.js";
import type { JobTask } from "../../src/protocol/messages.js";
import type { UserInput } from "../common/page-messages.js";
import type { Driver } from "../driver/driver.js";
import type { InputLog } from "../inputs/input-log.js";
import { guardOwnRequests, recordOwnRequests } from "../network/adapters/hook-requests.js";
import { adaptProtocol, type Tagger } from "../network/adapters/protocol.js";
import { adaptRoutes } from "../network/adapters/routes.js";
import { adaptScenario } from "../network/adapters/scenario.js";
import type { ServerLink } from "../network/adapters/server.js";
import { loginJudge } from "../network/login.js";
import { trustLoopback } from "../network/loopback-requests.js";
import type { Network } from "../network/network.js";
import { modeOf } from "./mode.js";
import { installScript, type PageRuntime } from "./page-runtime.js";

interface Parts {
  page: Page;
  driver: Driver;
  runtime: PageRuntime;
  server: ServerLink | undefined;
  inputs: InputLog;
  /** The visit is guarded, and may not stay honest. */
  mustHoldBack: boolean;
}

/** A route slows every request down, and cannot be added to a page that runs. So a plain visit goes without. */
export function mayLoseHonesty({ visit, followers }: JobTask, network: Network): boolean {
  const { mocks, steps, scenario, otherSide, sweepsBetween } = visit as Partial<Cell>;
  return (
    !network.isHonest ||
    Boolean(
      mocks?.length ||
      steps?.length ||
      scenario ||
      otherSide ||
      sweepsBetween ||
      followers ||
      modeOf(visit)?.changesText,
    )
  );
}

export async function plugIn(network: Network, task: JobTask, parts: Parts): Promise<void> {
  const { page, driver, runtime, server, inputs, mustHoldBack } = parts;
  const { visit, kind } = task;
  const context = page.context();
  const { internals } = driver;
  const tag: Tagger | undefined = server && ((request) => server.headersFor(request));
  const needsRoutes = visit.mocks.length > 0 || mustHoldBack || network.replayer !== undefined || !internals;
  await Promise.all([
    internals && adaptProtocol(internals, network, tag),
    needsRoutes && adaptRoutes(context, network, internals ? undefined : tag),
    // A login may take place in a pop-up.
    mustHoldBack && kind !== "login" && context.addInitScript(installScript("popUp")),
  ]);
  if (visit.scenario) trustLoopback(context.request, visit.url);
  if (visit.scenario) adaptScenario(page, network, (request, answer) => inputs.noteFetched(request, answer));
  if (visit.scenario && task.recording) recordOwnRequests(context, network, task);
  if (!visit.otherSide) return;
  if (kind !== "login") guardOwnRequests(context.request, network, visit.url);
  else network.isPartOfLogin = loginJudge(() => runtime.callEverywhere("readInput") as Promise<UserInput[]>);
}
