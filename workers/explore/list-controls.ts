import type { Control } from "../../src/protocol/control.js";
import type { World } from "../driver/driver.js";
import { readBundle } from "../session/page-runtime.js";
import type { Session } from "../session/session.js";

/** Puts the explorer into a world of its own. It takes the page as it is now for its home. */
export async function openExplorer({ driver }: Session): Promise<World> {
  const world = await driver.createWorld();
  await driver.load(readBundle("explore"), world);
  return world;
}

export async function listControls(session: Session): Promise<Control[]> {
  return session.driver.evaluate("explorer.listControls()", await openExplorer(session));
}
