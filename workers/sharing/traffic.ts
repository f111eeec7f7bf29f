// What a load's requests say about whether it can serve other cells.
import { addDependence, BOTH_AXES, type Dependence } from "../../src/protocol/sharing.js";
import { isCancellation } from "../driver/network-errors.js";
import { isPrefetch } from "../mocks/match.js";
import type { Exchange } from "../network/log.js";
import type { Session } from "../session/session.js";

/** The browser asks for these when the styles or the window call for them, and no script is needed for that. */
const BY_LAYOUT = ["image", "font", "media"];

function isUnusual({ answeredBy, error, status = 0 }: Exchange): boolean {
  return answeredBy !== "server" || status >= 400 || (error !== undefined && !isCancellation(error));
}

export async function dependenceOfTraffic({ network, runtime, frame }: Session): Promise<Dependence> {
  const dependence: Dependence = {};
  const { exchanges } = network.log;
  if (frame.documents > 1) addDependence(dependence, BOTH_AXES, "The page loads a second document.");
  const hints = exchanges.map(({ headers }) => headers?.["accept-ch"] ?? "").join();
  if (/color-scheme/i.test(hints)) dependence.theme ??= "The server asks for the colour scheme as a client hint.";
  if (/width|height/i.test(hints)) dependence.size ??= "The server asks for the viewport as a client hint.";
  // A cell that would not ask for it would not have its error, nor use its mock.
  const unusual = (type: string): string[] =>
    exchanges.flatMap((each) => (each.request.type === type && isUnusual(each) ? each.request.url : []));
  if (unusual("font").length > 0) dependence.size ??= "A font fails or is mocked, and not every cell may need it.";
  const images = unusual("image");
  if (images.length > 0 && !(await runtime.call("areAlwaysFetched", images)))
    addDependence(dependence, BOTH_AXES, "An image fails or is mocked, and not every cell may need it.");
  return dependence;
}

/** Differs once the page has sent, loaded or thrown anything new. */
export function traceOf({ network, diagnostics, frame, page }: Session): string {
  const asked = network.log.exchanges.filter(
    ({ request }) => !BY_LAYOUT.includes(request.type) && !isPrefetch(request),
  );
  const frames = page.frames().map((each) => each.url());
  return JSON.stringify([asked.length, network.blocked, diagnostics.snapshot(null), frame.documents, frames]);
}
