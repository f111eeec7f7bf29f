// A derived state must be one that the real server could give.
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertPassed } from "../support/project.js";
import { script, showsProject } from "../support/shows.js";

test("a count reads 0, an id stays, and a batch's session does not fail with its data", async (t) => {
  const tasks = [{ id: 1, title: "Paint the hall", team: "Team Red" }];
  const results = { account: { holder: "Ada Byron" }, tasks };
  const app = await serve(t, {
    "/count": script(`const get = async (query) => (await (await fetch("/api/tasks" + query)).json()).data;
      const [items, [{ count }]] = await Promise.all([get(""), get("?aggregate=count")]);
      show((items[0]?.title ?? "None yet") + ", " + count + " items");`),
    "/lookup": script(`const [{ title, team }] = (await (await fetch("/api/tasks")).json()).data;
      const seen = await fetch("/api/tasks", { method: "PUT" }).then(() => "Saved", () => "Not saved");
      show([team, { "Team Red": "Second floor" }[team] ?? "Nowhere", title, seen].join("\\n"));`),
    "/batch": script(`const [account, tasks] = await (await fetch("/trpc/account,tasks?batch=1")).json();
      show(account.error ? "Please sign in" : ["Tasks", account.result.data.holder, tasks.result?.data[0].title ?? "Could not load the tasks."].join("\\n"));`),
    "/api/tasks": (request, response) =>
      json({ data: request.url!.includes("?") ? [{ count: "1" }] : tasks })(request, response),
    "*": (request, response) => {
      const names = /trpc\/([\w,]+)/.exec(request.url!)?.[1]!.split(",") ?? [];
      json(names.map((name) => ({ result: { data: results[name] } })))(request, response);
    },
  });
  const { cells } = await showsProject(t, app.url, {
    count: { derive: "empty", shows: /^None yet, 0 items$/ },
    lookup: { derive: "long-content", shows: /^Team Red\nSecond floor\nPaint the hall .*\w{40}\n/ },
    batch: { derive: "error", shows: /^Tasks\nAda Byron\nCould not load the tasks.$/ },
  }).scan();
  assertPassed(cells.count, cells.lookup, cells.batch);
});
