import { firstLineOf } from "../src/contracts/errors.js";
import { TIMED_OUT, within } from "../src/contracts/time.js";
import type { CellRun } from "./cell-run.js";
import { awaitFonts } from "./page/fonts.js";
import type { Session } from "./session.js";

interface Gate {
  pass(): Promise<unknown>;
  waitingFor(): string;
}

function loadGate({ page }: Session): Gate {
  return { pass: () => page.waitForLoadState("load", { timeout: 0 }), waitingFor: () => "the load event" };
}

function selectorGate({ page }: Session, selector: string): Gate {
  return {
    pass: () => page.locator(selector).filter({ visible: true }).first().waitFor({ timeout: 0 }),
    waitingFor: () => `the ready selector "${selector}" to be visible`,
  };
}

function fontsGate({ page }: Session): Gate {
  return { pass: () => page.evaluate(awaitFonts), waitingFor: () => "fonts" };
}

/** Passes each gate in turn, all within one `timeouts.readiness`. */
export async function awaitReadiness(session: Session, run: CellRun): Promise<void> {
  const { cell, settings } = run.task;
  const limit = settings.timeouts.readiness;
  const deadline = performance.now() + limit;
  const gates = [loadGate(session), ...(cell.ready ? [selectorGate(session, cell.ready)] : []), fontsGate(session)];
  for (const gate of gates) {
    const outcome = await within(deadline - performance.now(), gate.pass()).catch(async (cause: unknown) => {
      // A navigation breaks a gate just before it is announced, and it is the better reason.
      await within(250, run.stopped);
      throw new Error(`Could not wait for ${gate.waitingFor()}: ${firstLineOf(cause)}`, { cause });
    });
    if (outcome === TIMED_OUT) throw new Error(`Waited ${limit} ms (timeouts.readiness) for ${gate.waitingFor()}.`);
  }
}
