import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { project, ROOT, start, until } from "../support/project.js";
import { succeed, tool, USER_ENV } from "./support.js";

const SCRIPT = ["--import", import.meta.resolve("tsx"), path.join(ROOT, "scripts/release.ts")];

async function release(cwd, args, env) {
  const { code, stdout, stderr } = await start(process.execPath, [...SCRIPT, ...args], {
    cwd,
    env: { ...USER_ENV, ...env },
  }).done;
  return `${code} ${code === 0 ? stdout : stderr}`;
}

test("only a published, stable release of a matching tag on main is let through", async (t) => {
  const repo = project(t, { "package.json": '{ "version": "1.2.3" }' });
  const git = async (...args) =>
    (await succeed(repo.dir, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args])).trim();
  await git("init");
  await git("commit", "--allow-empty", "-m", "first");
  await git("update-ref", "refs/remotes/origin/main", "HEAD");
  await git("tag", "-a", "v1.2.3", "-m", "release");
  async function verify(change = {}, action = "published") {
    repo.write({
      "event.json": JSON.stringify({
        action,
        release: { tag_name: "v1.2.3", prerelease: false, draft: false, ...change },
      }),
    });
    return release(repo.dir, ["verify"], {
      GITHUB_EVENT_PATH: "event.json",
      GITHUB_SHA: await git("rev-parse", "HEAD"),
    });
  }
  assert.match(await verify(), /^0 v1\.2\.3 may be released/);
  assert.match(await verify({}, "created"), /^1 .*Only a published/);
  assert.match(await verify({ draft: true }), /^1 .*Only a published/);
  assert.match(await verify({ prerelease: true }), /^1 .*prerelease/);
  assert.match(await verify({ tag_name: "v1.2.4" }), /^1 .*does not match/);
  await git("commit", "--allow-empty", "-m", "off main");
  assert.match(await verify(), /^1 .*not the commit being released/);
  await git("tag", "-f", "v1.2.3");
  assert.match(await verify(), /^1 .*not on main/);
});

test("publishing is safe to retry, and latest never moves backwards", async (t) => {
  const placeholder = await serve(t);
  placeholder.stop();
  const { url, port } = placeholder;
  const folder = project(t, {
    "verdaccio.yaml": JSON.stringify({
      storage: "./storage",
      uplinks: {},
      web: { enable: false },
      packages: { "**": { access: "$all", publish: "$all", unpublish: "$all" } },
    }),
    npmrc: `//127.0.0.1:${port}/:_authToken=test`,
  });
  const registry = start(
    tool("verdaccio"),
    ["--config", folder.path("verdaccio.yaml"), "--listen", `127.0.0.1:${port}`],
    {},
  );
  t.after(() => registry.child.kill("SIGKILL"));
  await until(() =>
    fetch(`${url}/-/ping`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  const env = {
    npm_config_registry: url,
    NPM_CONFIG_REGISTRY: url,
    npm_config_userconfig: folder.path("npmrc"),
    npm_config_cache: folder.path("cache"),
    npm_config_prefer_offline: "false",
  };
  const tags = async () => (await (await fetch(`${url}/fixture`)).json())["dist-tags"];
  async function publish(version, content = "same", more = {}) {
    folder.write({ "pkg/package.json": JSON.stringify({ name: "fixture", version }), "pkg/index.js": `// ${content}` });
    await succeed(folder.path("pkg"), ["npm", "pack", "--pack-destination", ".."], env);
    return release(folder.dir, ["publish", `fixture-${version}.tgz`], { ...env, ...more });
  }

  assert.match(await publish("1.9.0"), /^0 [^]*Published/);
  assert.match(await publish("1.9.0"), /^0 .*already published/);
  assert.match(await publish("1.9.0", "changed"), /^1 .*different integrity/);
  assert.match(await publish("1.10.0"), /^0 [^]*Published/);
  assert.match(await publish("1.9.0"), /^0 .*already published/);
  assert.match(await publish("1.9.1"), /^1 .*backwards/);
  assert.deepEqual(await tags(), { latest: "1.10.0" });
  await succeed(folder.dir, ["npm", "dist-tag", "add", "fixture@1.9.0", "latest"], env);
  assert.match(await publish("1.10.0"), /^1 .*latest is 1\.9\.0/);

  const broken = await serve(t, { "*": (_, response) => response.writeHead(503).end() });
  assert.match(
    await publish("2.0.0", "same", { npm_config_registry: broken.url, NPM_CONFIG_REGISTRY: broken.url }),
    /^1 .*answered 503/,
  );
  assert.equal(broken.requests.length, 1);
});
