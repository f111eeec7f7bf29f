import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";
import Provider from "oidc-provider";
import { json, serve } from "../support/app.js";
import { formOf, page, USER } from "../support/login-app.js";
import { assertPassed, project, ROOT } from "../support/project.js";

const CLIENT = `import { IndexedDbDPoPStore, InMemoryWebStorage, UserManager, WebStorageStateStore } from "oidc-client-ts";
  const users = new UserManager({
    authority: window.issuer, client_id: "app", redirect_uri: location.origin + "/callback", scope: "openid",
    userStore: new WebStorageStateStore({ store: window.kind === "memory" ? new InMemoryWebStorage() : localStorage }),
    automaticSilentRenew: false,
    ...(window.kind === "dpop" && { dpop: { store: new IndexedDbDPoPStore() } }),
  });
  const show = (text) => (document.querySelector("main").innerHTML = text);
  let user = await users.getUser();
  if (location.pathname === "/callback") history.replaceState(null, "", (user = await users.signinCallback()).state);
  else if (user) user = await users.signinSilent().catch(() => undefined);
  if (!user && localStorage.wasIn && window.kind !== "memory") show("<h1>Please sign in</h1>");
  else if (!user) await users.signinRedirect({ state: location.pathname });
  else {
    localStorage.wasIn = 1;
    show("<p>Loading…</p>");
    const answer = await fetch("/api/orders", { headers: { authorization: "Bearer " + user.access_token } });
    const orders = answer.ok && (await answer.json());
    show("<h1>Orders</h1>" + (orders ? orders.map(({ name }) => "<p>" + name).join("") || "<p>None yet" : "<p>Could not load the orders."));
  }`;

async function startApp(t, kind) {
  const seen = { logins: 0, rotations: 0 };
  const issuer = await serve(t, {
    "*": async (request, response) => {
      if (!request.url!.startsWith("/interaction")) return provider.callback()(request, response);
      if (request.method === "GET")
        return page('<form method="post"><input name="a"><input name="b" type="password"><button>Go</button></form>')(
          request,
          response,
        );
      assert.equal((await formOf(request)).get("b"), USER.STATECRAFT_PASSWORD);
      seen.logins++;
      const grant = new provider.Grant({ accountId: "ada", clientId: "app" });
      grant.addOIDCScope("openid");
      await provider.interactionFinished(request, response, {
        login: { accountId: "ada" },
        consent: { grantId: await grant.save() },
      });
    },
  });
  const [bundle] = buildSync({
    stdin: { contents: CLIENT, resolveDir: ROOT },
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const app = await serve(t, {
    "/client.js": (_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(bundle!.text),
    "/api/orders": async (request, response) => {
      const token = await provider.AccessToken.find(request.headers.authorization?.slice(7) ?? "");
      (token ? json([{ name: "Desk lamp" }, { name: "Oak shelf" }]) : json({}, 401))(request, response);
    },
    "*": `<main></main><script>issuer = "${issuer.url}"; kind = "${kind}"</script><script type="module" src="/client.js"></script>`,
  });
  const provider = new Provider(issuer.url, {
    clients: [
      {
        client_id: "app",
        token_endpoint_auth_method: "none",
        grant_types: ["authorization_code", "refresh_token"],
        redirect_uris: [`${app.url}/callback`],
      },
    ],
    cookies: { keys: ["for the tests"] },
    features: { devInteractions: { enabled: false }, dPoP: { enabled: true } },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    clientBasedCORS: () => true,
    issueRefreshToken: () => true,
    rotateRefreshToken: () => Boolean(++seen.rotations),
    ttl: { AccessToken: 15, IdToken: 15, RefreshToken: 600, Grant: 600, Session: 600, Interaction: 600 },
  });
  return { app, seen };
}

for (const kind of ["stored", "dpop", "memory"])
  test(`an OpenID provider, with oidc-client-ts and a ${kind} token`, async (t) => {
    const { app, seen } = await startApp(t, kind);
    const routes = [
      { id: "orders", path: "/orders", states: "auto" },
      {
        id: "later",
        path: "/later",
        states: [{ id: "success", ready: "text=Desk lamp", localStorage: { seen: "1" } }],
      },
    ];
    const { report } = await project(t).configure({ baseURL: app.url, routes, workers: 3 }).scan([], USER);
    assertPassed(...report.executions);
    assert.deepEqual(
      report.executions.map(({ stateId, url, findings }) =>
        [stateId, new URL(url).pathname, ...findings.map(({ check }) => check)].join(" "),
      ),
      [...["success", "loading", "empty", "error", "long-content"].map((id) => `${id} /orders`), "success /later"],
    );
    if (kind === "memory") assert.equal(seen.logins, 1);
    else assert.ok(seen.rotations >= report.executions.length && seen.logins <= 5, JSON.stringify(seen));
  });
