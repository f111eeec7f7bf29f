// The matrices that every tool captures.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { EXAMPLE_FOLDER } from "../../scripts/example-server.js";
import { loadDefaultExport } from "../../src/config/load-module.js";
import { DEFAULT_VIEWPORTS } from "../../src/config/schema/viewports.js";
import { json, serve } from "../support/app.js";
import { javascript } from "../support/shows.js";

const inExample = (file) => file && path.join(EXAMPLE_FOLDER, file);

/** With `ready` on every state, so that all tools wait for the same thing. */
export async function exampleRoutes(configFile: string) {
  const { routes }: any = await loadDefaultExport(inExample(configFile));
  return routes.map((route) => ({
    ...route,
    states: route.states.map((state) => ({
      ...state,
      ready: `[data-state="${state.id.replace("long-content", "success")}"]`,
      setup: inExample(state.setup),
      mocks: state.mocks?.map((mock) => ({ ...mock, file: inExample(mock.file) })),
    })),
  }));
}

export async function lightApp(t) {
  const { url } = await serve(t, {
    "*": '<style>:root { color-scheme: light dark; font-family: sans-serif }</style><h1></h1><main data-state="loading">Loading</main><script type="module" src="/app.js"></script>',
    "/blank": "",
    "/api/items": json(Array.from({ length: 20 }, (_, index) => `Item ${index}`)),
    "/app.js": javascript(`
      document.querySelector("h1").textContent = location.pathname;
      const main = document.querySelector("main");
      const items = await fetch("/api/items").then((response) => response.json()).catch(() => null);
      main.innerText = items ? items.join("\\n") || "Nothing yet" : "Failed";
      main.dataset.state = items ? (items.length ? "success" : "empty") : "error";`),
  });
  const answers = { success: undefined, loading: { pending: true }, empty: { json: [] }, error: { status: 500 } };
  const states = Object.entries(answers).map(([id, answer]) => ({
    id,
    ready: `[data-state="${id}"]`,
    mocks: answer && [{ url: "/api/items", ...answer }],
  }));
  return {
    baseURL: url,
    routes: ["a", "b", "c", "d"].map((id, index) => ({
      id,
      path: `/${id}`,
      states: states.slice(0, index < 3 ? 4 : 3),
    })),
  };
}

/** As the peers' scripts read them. */
export function cellsOf(routes) {
  const columns = Object.entries(DEFAULT_VIEWPORTS).flatMap(([viewportId, viewport]) =>
    ["light", "dark"].map((theme) => ({ viewportId, viewport, theme })),
  );
  return routes.flatMap((route) =>
    route.states.flatMap(({ id, ready, mocks, setup }) =>
      columns.map((column) => ({
        ...column,
        routeId: route.id,
        stateId: id,
        path: route.path,
        label: [route.id, id, column.viewportId, column.theme].join("_"),
        ready,
        mocks,
        setup: setup && pathToFileURL(setup).href,
      })),
    ),
  );
}
