import assert from "node:assert/strict";
import { test } from "node:test";
import { mockMatcher, urlClue, urlMatcher } from "../../workers/mocks/match.js";
import { isOurHydrationWarning, noiseMatcher } from "../../workers/session/noise.js";
import { fc } from "../support/properties.js";

const request = (url, more = {}) => ({ url, method: "GET", headers: {}, body: undefined, type: "fetch", ...more });

test("URL patterns", () => {
  for (const [pattern, url, expected] of [
    ["/api/orders", "https://other/api/orders?page=2", true],
    ["/api/orders", "http://h/api/orders/", true],
    ["/api/orders", "http://h/api/orders/7", false],
    ["/api/orders", "http://h/v2/api/orders", false],
    ["/api/orders", "http://h/app/api/orders", true],
    ["/api/*", "http://h/api/a/b", false],
    ["/api/**", "http://h/api/a/b", true],
    ["**/orders/*", "http://h/v1/orders/7", true],
    ["/api/{a,b}", "http://h/api/b", true],
    ["/api/orders?page=2", "http://h/api/orders?size=5&page=2", true],
    ["/api/orders?page=2", "http://h/api/orders?page=20", false],
    ["https://api/orders", "https://other/orders", false],
    ["https://api/orders", "https://api/orders", true],
    ["/café menu", "http://h/caf%C3%A9%20menu", true],
  ] as const) {
    assert.equal(urlMatcher(pattern, "/app")(url), expected, `${pattern} against ${url}`);
  }
});

test("a URL that matches always holds the clue by which requests are paused", () => {
  const parts = fc.array(
    fc.constantFrom(["a", "a"], ["é b", "é b"], ["*", "xy"], ["**", "x/y"], ["{p,q}", "q"], ["v1.2", "v1.2"]),
    { minLength: 1, maxLength: 5 },
  );
  fc.assert(
    fc.property(parts, (pairs) => {
      const pattern = `/${pairs.map(([glob]) => glob).join("/")}`;
      const { href } = new URL(`http://h/${pairs.map(([, text]) => text).join("/")}`);
      assert.ok(urlMatcher(pattern)(href));
      assert.ok(href.includes(urlClue(pattern)));
    }),
  );
});

test("globs leave documents and scripts alone, and operations are found wherever they are named", () => {
  assert.equal(mockMatcher({ url: "**/orders*" })(request("http://h/orders-3f.js", { type: "script" })), false);
  assert.equal(mockMatcher({ url: "/orders" })(request("http://h/orders", { type: "document" })), false);
  assert.equal(mockMatcher({ url: "**/*.png" })(request("http://h/a.png", { type: "image" })), true);
  assert.equal(mockMatcher({ url: "/a", method: "post" })(request("http://h/a")), false);
  const matches = mockMatcher({ operation: "Orders" });
  const post = (body) => matches(request("http://h/gql", { method: "POST", body: JSON.stringify(body) }));
  assert.ok(
    post({ operationName: "Orders" }) && post({ query: "# note\nfragment F on A { id } query Orders($n: Int) { a }" }),
  );
  assert.ok(matches(request("http://h/gql?query=query+Orders{a}")));
  assert.ok(!post({ query: "query OrdersCount { a }" }) && !post({ query: "Orders" }));
});

test("a hydration warning is ours only if it names nothing else", () => {
  const theme = { id: "dark", class: "dark" };
  const react19 = (diff) =>
    `A tree hydrated but some attributes of the server rendered HTML didn't match the client properties.\n- A server/client branch\n<html\n${diff}\n>`;
  assert.ok(
    isOurHydrationWarning(react19('-   data-theme="dark"\n+   className="font"\n-   className="font dark"'), theme),
  );
  assert.ok(!isOurHydrationWarning(react19('-   data-theme="dark"\n+   id="a"'), theme));
  assert.ok(!isOurHydrationWarning(react19('+   className="a"\n-   className="b dark"'), theme));
  assert.ok(
    isOurHydrationWarning("Warning: Extra attributes from the server: %s%s data-theme,class \n at html", theme),
  );
  assert.ok(
    !isOurHydrationWarning("Warning: Extra attributes from the server: %s%s data-theme,style \n at html", theme),
  );
});

test("noise patterns are texts with wildcards, or expressions", () => {
  const isNoise = noiseMatcher(["ads.*/pixel", /^Resize/g]);
  assert.deepEqual(["https://ads.example/pixel", "ResizeObserver", "ResizeObserver", "/pixel ads."].map(isNoise), [
    true,
    true,
    true,
    false,
  ]);
});
