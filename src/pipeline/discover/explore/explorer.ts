// Finds states by using the pages. The first page is searched first, so that what the whole app has is tried once.
import { isExplored, type Config, type Route, type State } from "../../../config/schema/config.js";
import type { Link } from "../../../protocol/probe.js";
import type { Explored } from "../../../report/records.js";
import { redactText } from "../../../report/redact.js";
import { stableText } from "../../../shared/stable-text.js";
import { isSamePlace, originOf, pathOf, routeURL } from "../../../shared/urls.js";
import { PLAIN_STATE, type Prober } from "../probing/prober.js";
import { isAppsOwn } from "./repeats.js";
import { search, type Discovery, type Search } from "./search.js";
import { toStates } from "./states.js";

const PARTIAL: State = { id: "down", derive: "partial" };

export class Explorer {
  readonly #config: Config;
  readonly #prober: Prober;
  /** A rerun takes the last scan's states, so that none that failed can go missing. */
  readonly #stored: Explored;
  readonly #searches = new Map<string, Promise<[string, Search][]>>();
  readonly #named = new Set<string>();
  /** By login and viewport. */
  readonly #firsts = new Map<string, Promise<Search>>();

  constructor(config: Config, prober: Prober, stored: Explored = {}) {
    [this.#config, this.#prober, this.#stored] = [config, prober, stored];
  }

  async linksOf(route: Route): Promise<Link[]> {
    if (Object.keys(this.#stored).length > 0) return [];
    return (await this.#search(route)).flatMap(([, { links }], viewport) =>
      links.map((link) => ({ ...link, way: link.way && { ...link.way, viewport } })),
    );
  }

  /** What the routes have behind their controls. A state that several have goes to the first. */
  async explore(routes: Route[]): Promise<Explored> {
    const searches = await Promise.all(
      routes.map(async (route) => (Object.hasOwn(this.#stored, route.id) ? [] : this.#search(route))),
    );
    const seen = new Map<string, Discovery[]>();
    const entries = routes.map((route, index): [string, Explored[string]] => {
      const searched = searches[index] ?? [];
      const own = searched.map(([viewportId, { discoveries }]): [string, Discovery[]] => {
        const earlier = seen.get(audienceOf(route, viewportId)) ?? [];
        // What has an address of its own becomes a route instead.
        const fresh = discoveries.filter(
          (found) => !(found.leadsTo && route.isDiscovered) && !earlier.some((other) => isAppsOwn(found, other)),
        );
        seen.set(audienceOf(route, viewportId), [...earlier, ...fresh]);
        return [viewportId, fresh];
      });
      const written = new Set(route.states.map(({ steps }) => stableText(steps ?? [])));
      const states = toStates(own, new Set([PARTIAL.id, ...route.states.map(({ id }) => id)])).filter(
        ({ steps }) => !written.has(stableText(steps)),
      );
      const left = searched.flatMap(([, found]) => [...found.left, ...this.#unlistedPages(route, found)]);
      const distinct = new Map(
        left.map(({ name, reason }) => [name + reason, { name: redactText(name), reason: redactText(reason) }]),
      );
      return [
        route.id,
        Object.hasOwn(this.#stored, route.id)
          ? (this.#stored[route.id] as Explored[string])
          : { states, left: [...distinct.values()] },
      ];
    });
    return Object.fromEntries(entries);
  }

  /** A config's routes are its author's choice, so a page that it lacks is only named. */
  #unlistedPages(route: Route, { links }: Search): Search["left"] {
    const { baseURL, routes } = this.#config;
    const isListed = (url: string): boolean => routes.some(({ path }) => isSamePlace(routeURL(baseURL, path), url));
    const unlisted = links.filter(
      ({ url }) =>
        !route.isDiscovered && originOf(url) === originOf(baseURL) && !isListed(url) && !this.#named.has(pathOf(url)),
    );
    for (const { url } of unlisted) this.#named.add(pathOf(url));
    return unlisted.map(({ url }) => ({
      name: pathOf(url),
      reason: "It is a link to a page that is no route of the config.",
    }));
  }

  #search(route: Route): Promise<[string, Search][]> {
    const key = route.isDiscovered ? route.path : route.id;
    const searches =
      this.#searches.get(key) ??
      Promise.all(
        this.#prober.viewportIdsOf(route, PLAIN_STATE).map(async (viewportId, viewport): Promise<[string, Search]> => {
          const first = this.#firsts.get(audienceOf(route, viewportId));
          const searching = (async () =>
            search(
              await this.#prober.listControls(route, viewport),
              (trials) => this.#prober.explore(route, viewport, trials),
              await first,
            ))();
          this.#firsts.set(audienceOf(route, viewportId), first ?? searching);
          return [viewportId, await searching];
        }),
      );
    this.#searches.set(key, searches);
    return searches;
  }
}

function audienceOf({ auth = true }: Route, viewportId: string): string {
  return stableText([auth, viewportId]);
}

export function withStatesOf(own: Explored, other: Explored = {}): Explored {
  const entries = Object.entries(own).map(([routeId, { states, left }]) => {
    const theirs = Object.hasOwn(other, routeId) ? (other[routeId]?.states ?? []) : [];
    const lost = theirs.filter(
      ({ id, steps }) => !states.some((state) => state.id === id || stableText(state.steps) === stableText(steps)),
    );
    return [routeId, { states: states.concat(lost), left }] as const;
  });
  return Object.fromEntries(entries);
}

/** Those that the route lacks. What exploring finds never writes, whatever the config allows its own states. */
export function newStatesIn(config: Config, route: Route, found: Explored[string] | undefined): State[] {
  const writes = (route.writes ?? config.writes) === "allow" ? ({ writes: "block" } as const) : {};
  return (found?.states ?? [])
    .filter(({ id }) => !route.states.some((own) => own.id === id))
    .map((state) => ({ ...state, ...writes, isExplored: true }));
}

export function withExplored(config: Config, route: Route, found: Explored[string] | undefined): Route {
  if (!found || !isExplored(config, route)) return route;
  const hasPartial = route.states.some(({ id, derive }) => derive === "partial" || id === PARTIAL.id);
  return {
    ...route,
    states: [...route.states, ...(hasPartial ? [] : [PARTIAL]), ...newStatesIn(config, route, found)],
  };
}
