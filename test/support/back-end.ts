import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { serve } from "./app.js";

/** A handler gives JSON, or answers by itself and gives nothing. */
export const api = (answer: (call: { query; body; headers; response }) => unknown) => async (request, response) => {
  const query = Object.fromEntries(new URL(request.url, "http://any").searchParams);
  const value = await answer({ query, body: await text(request), headers: request.headers, response });
  if (value !== undefined) response.setHeader("content-type", "application/json").end(JSON.stringify(value));
};

/** A front end that passes /api on to a back end of its own, as a dev server does. `passed` lists what it was asked to. */
export async function frontAndBack(t, pages, handlers) {
  const back = await serve(t, handlers);
  const passed: string[] = [];
  const front = await serve(t, {
    "*": (request, response) => {
      if (!request.url!.startsWith("/api/")) return response.writeHead(404).end("Not here");
      passed.push(`${request.method} ${request.url}`);
      const { method, headers } = request;
      const onward = http.request(back.url + request.url, { method, headers, agent: false }, (answer) => {
        response.writeHead(answer.statusCode!, answer.headers).flushHeaders();
        answer.pipe(response);
      });
      request.pipe(
        onward.on("error", () => (response.headersSent ? response.destroy() : response.writeHead(502).end())),
      );
      return response.on("close", () => onward.destroy());
    },
    ...pages,
  });
  const switchOff = () => (back.stop(), passed.splice(0));
  return { front, back, passed, switchOff };
}

/** A page that shows each line that its script hands to `show`. */
export const showing = (script) =>
  `<h1>Shop</h1><ul></ul><script type="module">
  const show = (line) => document.querySelector("ul").append(Object.assign(document.createElement("li"), { textContent: line }));
  const get = (...call) => fetch(...call).then((response) => response.json());
  const post = (url, body) => get(url, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
  ${script}</script>`;

export function filesIn(folder): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).toSorted();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), "latin1")]));
}

export const recordingOf = (app) => filesIn(app.path("statecraft/recording"));

export async function record(app, args: string[] = [], env = {}) {
  const result = await app.run(["record", ...args], env);
  assert.equal(result.code, 0, result.stderr);
  return result;
}

/** By cell: the status, and the picture's bytes. */
export function picturesOf(app, { report }) {
  const nameOf = (cell) => [cell.routeId, cell.stateId, cell.viewportId, cell.theme].join("/");
  const pictureOf = (cell) => cell.screenshotPath && fs.readFileSync(app.path(cell.screenshotPath), "base64");
  return new Map<string, string>(report.executions.map((cell) => [nameOf(cell), `${cell.status} ${pictureOf(cell)}`]));
}

/** Records, scans live, switches the back end off, and wants a replay to give the same cells with the same pictures. */
export async function assertReplaysAsLive(app, switchOff, { args = [] as string[], env = {} } = {}) {
  const recorded = await record(app, args, env);
  const live = await app.scan(args, env);
  const pictures = picturesOf(app, live);
  await switchOff();
  const replay = await app.scan([...args, "--replay"]);
  const replayed = picturesOf(app, replay);
  assert.deepEqual([...replayed.keys()], [...pictures.keys()], replay.stderr);
  const differing = [...pictures].flatMap(([name, picture]) => (replayed.get(name) === picture ? [] : name));
  assert.deepEqual(differing, [], replay.stderr);
  assert.deepEqual(replay.report.skipped, live.report.skipped);
  return { recorded, live, replay };
}
