// Two apps and a config that a test can edit, with what each cell would truly show.
import { json, serve } from "../support/app.js";
import { ONE_CELL, project } from "../support/project.js";
import { ITEMS, list } from "../support/shows.js";

export async function createWorld(t) {
  const state = { app: 0, tab: "a", hasExtra: false, isDown: false, broken: new Set<string>() };
  const serveApp = (app) =>
    serve(t, {
      "/api/items": (request, response) => json(ITEMS, state.isDown ? 503 : 200)(request, response),
      "*": (request, response) => {
        const fault = state.broken.has(`${app} ${request.url}`) ? "<script>throw new Error('Boom')</script>" : "";
        const body = request.url === "/list" ? list("/api/items") : "<h1>Hello</h1>";
        response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(body + fault);
      },
    });
  const apps = [await serveApp(0), await serveApp(1)];
  const paths = () => ({ list: "/list", tabs: `/tabs?tab=${state.tab}`, ...(state.hasExtra && { extra: "/extra" }) });
  return {
    state,
    site: project(t),
    /** What a cell is of, right now. */
    subjectOf: (routeId) => `${state.app} ${paths()[routeId]}`,
    wouldFail: (routeId) =>
      state.broken.has(`${state.app} ${paths()[routeId]}`) || (routeId === "list" && state.isDown),
    config: () => ({
      ...ONE_CELL,
      baseURL: apps[state.app]!.url,
      routes: Object.entries(paths()).map(([id, path]) => ({
        id,
        path,
        states: [{ id: "success" }, ...(id === "list" ? [{ id: "empty", derive: "empty" }] : [])],
      })),
    }),
  };
}
