// A mode that changes the app may change its requests and its words, so its derived states are probed in that mode.
import { modesOf } from "../../../config/matrix.js";
import { changesApp } from "../../../config/modes.js";
import type { Config, Route } from "../../../config/schema/config.js";
import type { Mode } from "../../../config/schema/modes.js";
import { groupBy } from "../../../shared/group-by.js";
import { stableText } from "../../../shared/stable-text.js";
import { resolveRoute, type ResolvedRoute, type Resolver } from "./resolve-route.js";

const OTHER_REQUESTS = "The page does not make that request in this mode.";

/** `resolverFor` gives one that visits in a mode, or without any. */
export async function resolveInModes(
  config: Config,
  route: Route,
  resolverFor: (mode?: Mode) => Resolver,
  isWanted: (mode: Mode) => boolean,
): Promise<ResolvedRoute> {
  const pairs = route.states
    .filter(({ derive }) => derive)
    .flatMap((state) => modesOf(config, route, state).map((mode) => ({ state, mode })))
    .filter(({ mode }) => changesApp(mode) && isWanted(mode));
  const resolving = Array.from(groupBy(pairs, ({ mode }) => stableText(mode)).values(), async (same) => {
    const [mode, states] = [same[0]?.mode as Mode, same.map(({ state }) => state)];
    return { mode, ids: states.map(({ id }) => id), ...(await resolveRoute({ ...route, states }, resolverFor(mode))) };
  });
  const [plain, ...inModes] = await Promise.all([resolveRoute(route, resolverFor()), ...resolving]);
  const skipped = [...plain.skipped];
  const states = plain.route.states.map((state) => {
    const entries = inModes
      .filter(({ ids }) => ids.includes(state.family ?? state.id))
      .map(({ mode, route: there, skipped: left }) => {
        const derived = there.states.find(({ id }) => id === state.id)?.derived ?? null;
        const reason = left.find(({ stateId }) => stateId === state.id)?.reason ?? OTHER_REQUESTS;
        if (!derived) skipped.push({ routeId: route.id, stateId: state.id, mode: mode.id, reason });
        return [mode.id, derived] as const;
      });
    return entries.length > 0 ? { ...state, derivedIn: Object.fromEntries(entries) } : state;
  });
  return { ...plain, route: { ...plain.route, states }, skipped };
}
