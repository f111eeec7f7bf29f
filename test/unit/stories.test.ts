import assert from "node:assert/strict";
import { test } from "node:test";
import * as v from "valibot";
import { parseConfig } from "../../src/config/schema/config.js";
import { idSchema } from "../../src/config/schema/fields.js";
import { mirror } from "../../src/pipeline/capture/other-side/mirror.js";
import { storyRoutes } from "../../src/pipeline/discover/stories/story-routes.js";
import { plan } from "../../src/pipeline/plan/plan.js";
import { fc } from "../support/properties.js";

const configOf = (more = {}) => parseConfig({ storybook: "http://localhost:6006", ...more }, "The config");
const indexOf = (ids: string[], tags = ["test"]) => ({
  frame: "iframe.html",
  entries: ids.map((id) => ({ id, type: "story", importPath: ".\\src\\a.stories.ts", tags })),
});

test("every story gets ids of its own that can name a folder", () => {
  const name = fc.oneof(fc.stringMatching(/^[a-zé按钮:]{1,3}(-[a-z]{1,70})?$/), fc.constant("con"));
  const ids = fc.uniqueArray(
    fc.tuple(name, name).map((parts) => parts.join("--")),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(ids, (given) => {
      const pairs = storyRoutes(indexOf(given), configOf()).routes.flatMap((route) =>
        route.states.map(({ id }) => [route.id, id]),
      );
      assert.ok(pairs.flat().every((id) => v.is(idSchema, id)));
      assert.equal(new Set(pairs.map(String)).size, given.length);
    }),
  );
});

test("an index from before the tag test keeps its stories, and --max-routes lists what it leaves", () => {
  const { routes, leftOut } = storyRoutes(indexOf(["a--one", "b--one"], ["story"]), configOf(), 1);
  assert.deepEqual(
    [routes[0]!.states[0]!.story, leftOut.map(({ path }) => path)],
    [{ id: "a--one", file: "src/a.stories.ts" }, ["b"]],
  );
});

test("a Storybook's config names its mistakes", () => {
  assert.throws(() => configOf({ baseURL: "http://localhost" }), /baseURL: unknown key. It belongs on an app's config/);
  assert.throws(
    () => configOf({ stories: { card: { themes: ["drak"] } } }),
    /stories\.card\.themes: .*Did you mean "dark"/,
  );
  assert.throws(() => configOf({ themes: [{ id: "a", globals: { theme: "a/b" } }] }), /all that Storybook takes/);
  assert.throws(
    () => storyRoutes(indexOf(["card--one"]), configOf({ stories: { "card/on": {} } })),
    /Did you mean "card\/one"/,
  );
});

test("the other side gets the same addresses under its own origin and path", () => {
  const urls = [
    "http://a.test/pr-1/api",
    "http://a.test/api",
    "/pr-1/api",
    "/pr-12/api",
    "ws://a.test/pr-1/live",
    "http://a.test.io/api",
  ];
  const routes = [{ id: "home", path: "/orders?a=1", mocks: urls.map((url) => ({ url, status: 500 })) }];
  const config = parseConfig({ baseURL: "http://a.test/pr-1", routes }, "The config");
  const [cell] = plan({ config, configFolder: ".", against: "https://ada:secret@b.test/main/" }).cells();
  const { url, mocks } = mirror(cell as any);
  assert.equal(url, "https://b.test/main/orders?a=1");
  assert.deepEqual(
    mocks.map((mock) => mock.url),
    [
      "https://b.test/main/api",
      "https://b.test/api",
      "/main/api",
      "/pr-12/api",
      "https://b.test/main/live",
      "http://a.test.io/api",
    ],
  );
});
