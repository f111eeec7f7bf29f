// The tools as a client sees them. The descriptions are all that an agent knows of them.
import * as v from "valibot";
import type { Call, Reply, Workbench } from "./workbench.js";

export interface Tool<Input = never> {
  description: string;
  input: v.GenericSchema;
  run(this: void, bench: Workbench, input: Input, call: Call): Reply | Promise<Reply>;
}

function tool<Schema extends v.GenericSchema>(
  description: string,
  input: Schema,
  run: Tool<v.InferOutput<Schema>>["run"],
): Tool {
  return { description, input, run };
}

function optional<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.OptionalSchema<Schema, undefined> {
  return v.optional(v.pipe(schema, v.description(description)) as unknown as Schema);
}

const ids = v.array(v.string());
const MODES = "firefox, long-text, large-text, rtl or forced-colors";

export const TOOLS: Record<string, Tool> = {
  scan: tool(
    "Pictures each route of a running web app in each state (such as loading, empty, error and long content), viewport and theme, and finds what is broken. Gives the verdict and the causes, worst first. With no arguments it scans the project's config. It may take minutes.",
    v.strictObject({
      url: optional(
        v.string(),
        "Find the routes from this address, in place of using the config. A Storybook works too.",
      ),
      routes: optional(ids, "Only these route ids."),
      states: optional(ids, "Only these state ids."),
      viewports: optional(ids, 'Only these viewports, such as "mobile".'),
      themes: optional(ids, 'Only these themes, such as "dark".'),
      modes: optional(ids, `Only these of the config's modes. With url, modes to add: ${MODES}.`),
      explore: optional(v.boolean(), "Also open dialogs, menus and tabs, and submit forms empty."),
      offset: optional(
        v.pipe(v.number(), v.integer(), v.minValue(0)),
        "Scan nothing, and list the last scan's causes from this place on.",
      ),
    }),
    (bench, { url, explore, offset, ...filters }, call) =>
      offset === undefined ? bench.scan({ url, explore, filters }, call) : bench.listCauses(offset),
  ),
  look: tool(
    "Gives the picture of one page, with its findings outlined and listed. The path need not be in the config. The last scan's report stays as it is.",
    v.strictObject({
      path: v.pipe(
        v.string(),
        v.description('Such as "/orders?page=2". In a Storybook, a story such as "card/no-name".'),
      ),
      state: optional(
        v.string(),
        "One of the route's own, or loading, empty, error, long-content, offline or unauthorized. Default: success.",
      ),
      viewport: optional(v.string(), 'Such as "mobile". Default: the widest.'),
      theme: optional(v.string(), 'Such as "dark". Default: the first.'),
      mode: optional(v.string(), `One of the config's, or ${MODES}.`),
      steps: optional(
        v.array(v.record(v.string(), v.union([v.string(), v.boolean(), ids]))),
        'What to do first, such as [{"click": "text=New order"}, {"fill": "#name", "value": "Ada"}]. Actions: click, fill, select, check, press, hover, focus, scroll, waitFor. What they would save is blocked.',
      ),
      fullPage: optional(v.boolean(), "The whole page, and not only the viewport."),
      url: optional(v.string(), "Where the app runs. Default: as in the last scan, or else in the config."),
    }),
    (bench, { url, ...wanted }, call) => bench.look(wanted, url, call),
  ),
  cause: tool(
    "Gives one cause of the last scan in full: a crop of the place, its source line, its CSS rule and its cells.",
    v.strictObject({ id: v.pipe(v.string(), v.description("As scan or verify gave it.")) }),
    (bench, { id }) => bench.cause(id),
  ),
  verify: tool(
    "Call it after an edit. It repeats the last scan for the cells that have changed, and says which causes are fixed, which are left and which are new.",
    v.strictObject({}),
    (bench, _, call) => bench.verify(call),
  ),
};
