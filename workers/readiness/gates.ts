import { isSamePlace } from "../../src/shared/urls.js";
import type { Session } from "../session/session.js";
import type { Gate } from "./gate.js";

const QUICK_LOOK_MS = 400;

function stillLoading({ requests }: Session, types: string[]): string {
  const urls = [...requests.unfinished]
    .filter((request) => types.includes(request.resourceType()))
    .map((request) => request.url());
  return urls.length > 0 ? ` (still loading: ${urls.slice(0, 3).join(" , ")} )` : "";
}

export function loadGate(session: Session): Gate {
  return {
    pass: () =>
      Promise.race([session.runtime.call("awaitLoad"), ...(session.server ? [session.server.untilPageIsHeld()] : [])]),
    waitingFor: () =>
      `the load event${stillLoading(session, ["document", "script", "stylesheet", "image", "font", "media"])}`,
  };
}

export function endsAtGate({ page }: Session, endsAt: string): Gate {
  return {
    pass: () => page.waitForURL((url) => isSamePlace(url.href, endsAt), { waitUntil: "commit", timeout: 0 }),
    waitingFor: () => `the page to end at ${endsAt} (it is at ${page.url()} )`,
  };
}

/** The page looks first, since Playwright injects a large script to do so and then looks at ever longer intervals. */
export function selectorGate({ page, runtime }: Session, selector: string): Gate {
  return {
    async pass() {
      if (await runtime.call("awaitCssSelector", selector, QUICK_LOOK_MS)) return;
      await page.locator(selector).filter({ visible: true }).first().waitFor({ timeout: 0 });
    },
    waitingFor: () => `the ready selector "${selector}" to be visible`,
  };
}

export function fontsGate(session: Session): Gate {
  return {
    pass: () => session.runtime.call("awaitFonts"),
    waitingFor: () => `fonts${stillLoading(session, ["font"])}`,
  };
}
