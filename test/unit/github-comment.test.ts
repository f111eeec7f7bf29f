import assert from "node:assert/strict";
import { test } from "node:test";
import { GitHubApi } from "../../src/github/api.js";
import { keepComment } from "../../src/github/comment.js";
import { json, serve } from "../support/app.js";
import { BOT, gitHubApi, TOKEN } from "../support/github.js";

function keep(api, text, { name = "", access = {}, ...run }: any = {}) {
  const comment = { repository: "shop/site", pullRequest: 7, name, text };
  return keepComment(
    new GitHubApi({ ...api.access, ...access }),
    { ...comment, run: { workflow: "ui.yml", number: 5, attempt: 1, url: "", ...run } },
    [0, 0],
  );
}

const texts = (api) => api.comments.map(({ body }) => body.split("\n").at(-1));

/** Answers the next requests of that method in the API's place. */
function interrupt(api, method, handler, times = Infinity) {
  api.interrupt = (request, response, sent) =>
    request.method === method && times-- > 0 && (handler(request, response, sent), true);
}

const failWith =
  (status, headers = {}, message = "No") =>
  (_, response) =>
    response.writeHead(status, headers).end(JSON.stringify({ message }));

test("each workflow and name keeps one comment, on whichever page it is", async (t) => {
  const api = await gitHubApi(t);
  for (let count = 0; count < 230; count++) api.add(count % 2 ? "reviewer" : null, "Talk");
  assert.equal(await keep(api, "first"), "created");
  await keep(api, "named", { name: "admin" });
  await keep(api, "nightly", { workflow: "nightly.yml", number: 1 });
  assert.equal(await keep(api, "second", { number: 6 }), "updated");
  assert.deepEqual(texts(api).slice(229), ["Talk", "second", "named", "nightly"]);
});

for (const login of [BOT, "release-account"]) {
  test(`as ${login}, a copied or quoted marker is neither edited nor obeyed`, async (t) => {
    const api = Object.assign(await gitHubApi(t), { login });
    await keep(api, "copy", { number: 99 });
    const { body } = api.comments.pop()!;
    for (const author of ["visitor", "other-app[bot]", null]) api.add(author, body);
    api.add(login, `> ${body}`);
    assert.deepEqual([await keep(api, "first"), await keep(api, "second")], ["created", "updated"]);
    assert.deepEqual(texts(api), ["copy", "copy", "copy", "copy", "second"]);
  });
}

test("an older run or attempt leaves a later one's comment, and twins are both kept up", async (t) => {
  const api = await gitHubApi(t);
  await keep(api, "later", { number: 10, attempt: 2 });
  assert.equal(await keep(api, "older", { number: 9, attempt: 3 }), "superseded");
  assert.equal(await keep(api, "older", { number: 10 }), "superseded");
  assert.deepEqual(texts(api), ["later"]);
  api.add(BOT, api.comments[0]!.body);
  await keep(api, "latest", { number: 11 });
  assert.deepEqual(texts(api), ["latest", "latest"]);
});

test("a write that went through although it failed is not repeated", async (t) => {
  const api = await gitHubApi(t);
  interrupt(api, "POST", (request, response, { body }) => (api.add(BOT, body), failWith(502)(request, response)), 1);
  assert.equal(await keep(api, "once"), "updated");
  assert.deepEqual(texts(api), ["once"]);
});

test("only what may pass is tried again", async (t) => {
  const inAnHour = String(Math.round(Date.now() / 1000) + 3600);
  for (const [handler, trouble, tries, message] of [
    [failWith(404), "refused", 1, /404/],
    [failWith(422), "lasting", 1, /422/],
    [failWith(503), "passing", 3, /503/],
    [failWith(429, { "retry-after": "0" }), "limited", 3, /429/],
    [failWith(403, { "retry-after": "600" }), "limited", 1, /403/],
    [failWith(403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": inAnHour }), "limited", 1, /403/],
    [(request) => request.socket.destroy(), "passing", 3, /could not be reached/],
    [json({ hello: "proxy" }), "lasting", 1, /not the list/],
    [failWith(400, {}, `Bad header ${TOKEN}`), "lasting", 1, /Bad header \*\*\*\)/],
  ] as const) {
    const api = await gitHubApi(t);
    interrupt(api, "GET", handler);
    await assert.rejects(keep(api, "text"), { trouble, message });
    assert.equal(api.calls.length, tries, String(message));
  }
});

test("a server that never answers is given up, and a malformed token is not quoted", async (t) => {
  const api = await gitHubApi(t);
  interrupt(api, "GET", () => {});
  await assert.rejects(keep(api, "text", { access: { timeoutMs: 50 } }), /gave no answer in 0.05 s/);
  await assert.rejects(keep(api, "text", { access: { token: "two\nlines" } }), ({ message }) => !/lines/.test(message));
});

test("a redirect keeps its method, and nothing leads the token to another origin", async (t) => {
  const [api, other] = [await gitHubApi(t), await serve(t)];
  interrupt(api, "POST", failWith(301, { location: "/api/v3/repositories/1/issues/7/comments" }), 1);
  await keep(api, "moved");
  assert.deepEqual(texts(api), ["moved"]);

  const refusal = /token is sent only to GITHUB_API_URL/;
  await assert.rejects(keep(api, "text", { access: { graphqlURL: other.url } }), refusal);
  interrupt(api, "GET", failWith(307, { location: other.url }));
  await assert.rejects(keep(api, "text"), refusal);
  interrupt(api, "GET", (_, response) => response.setHeader("link", `<${other.url}>; rel="next"`).end("[]"));
  await assert.rejects(keep(api, "text"), refusal);
  interrupt(api, "GET", (request, response) => failWith(302, { location: request.url })(request, response));
  await assert.rejects(keep(api, "text"), /without end/);
  assert.deepEqual(other.requests, []);
});
