// Stand-ins for GitHub: its API for comments on loopback, the variables of a job, and how a runner reads a log.
import { text } from "node:stream/consumers";
import { json, serve } from "./app.js";
import { project } from "./project.js";

export const TOKEN = "ghs_only-for-the-stand-in";
export const BOT = "github-actions[bot]";
export const COMMIT = "1234567890abcdef1234567890abcdef12345678";
const COMMENT_LENGTH = 65_536;

export const pullRequest = (from: string | null = "shop/site") => ({
  pull_request: { number: 7, head: { sha: COMMIT, repo: from && { full_name: from } } },
});

/** At the paths of an Enterprise Server. `interrupt` sees each request first, and returns true if it has dealt with it. */
export async function gitHubApi(t) {
  const api = {
    comments: [] as { id: number; body: string; user: { login: string } | null }[],
    calls: [] as string[],
    login: BOT,
    mayWrite: true,
    interrupt: (_request, _response, _body): boolean => false,
    add: (login: string | null, body: string) =>
      api.comments[api.comments.push({ id: 1000 + api.comments.length, body, user: login ? { login } : null }) - 1]!,
  };
  const server = await serve(t, {
    async "*"(request, response) {
      const url = new URL(request.url!, server.url);
      const sent = JSON.parse((await text(request)) || "{}");
      const call = `${request.method} ${url.pathname.replace(/^\/api\/v3\/(repos\/shop\/site|repositories\/1)/, "")}`;
      const answer = (status, value) => json(value, status)(request, response);
      api.calls.push(call);
      if (api.interrupt(request, response, sent)) return;
      if (!request.headers["user-agent"]) return answer(403, { message: "A User-Agent is required" });
      if (request.headers.authorization !== `Bearer ${TOKEN}`) return answer(401, { message: "Bad credentials" });
      if (call === "POST /api/graphql" && /viewer\s*\{\s*login/.test(sent.query))
        return answer(200, { data: { viewer: { login: api.login } } });
      if (call === "GET /issues/7/comments") {
        const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
        const page = Number(url.searchParams.get("page") ?? 1);
        const link = (to, rel) =>
          `<${server.url}/api/v3/repositories/1/issues/7/comments?per_page=${size}&page=${to}>; rel="${rel}"`;
        const links = [page > 1 && link(page - 1, "prev"), page * size < api.comments.length && link(page + 1, "next")];
        if (links.some(Boolean)) response.setHeader("link", links.filter(Boolean).join(", "));
        return answer(200, api.comments.slice((page - 1) * size, page * size));
      }
      const edited = api.comments.find(({ id }) => call === `PATCH /issues/comments/${id}`);
      if (!edited && call !== "POST /issues/7/comments") return answer(404, { message: "Not Found" });
      if (!api.mayWrite) return answer(403, { message: "Resource not accessible by integration" });
      if (!sent.body || sent.body.length > COMMENT_LENGTH) return answer(422, { message: "Validation Failed" });
      if (edited) return answer(200, Object.assign(edited, { body: sent.body }));
      return answer(201, api.add(api.login, sent.body));
    },
  });
  return Object.assign(api, {
    stop: server.stop,
    url: server.url,
    access: { restURL: `${server.url}/api/v3`, graphqlURL: `${server.url}/api/graphql`, token: TOKEN },
  });
}

/** Replaces every variable of GitHub's, so that a test which itself runs there reaches only the stand-in. */
export function job(t, api, workspace, { event = pullRequest() as object, run = 1, attempt = 1 } = {}) {
  const temp = project(t, { "event.json": JSON.stringify(event), summary: "", output: "" });
  const inherited = Object.keys(process.env).filter((name) => /^(GITHUB|RUNNER|ACTIONS)_/.test(name));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    GITHUB_ACTIONS: "true",
    GITHUB_API_URL: api.access.restURL,
    GITHUB_GRAPHQL_URL: api.access.graphqlURL,
    GITHUB_SERVER_URL: api.url,
    GITHUB_REPOSITORY: "shop/site",
    GITHUB_WORKFLOW_REF: "shop/site/.github/workflows/ui.yml@refs/pull/7/merge",
    GITHUB_RUN_ID: String(9000 + run),
    GITHUB_RUN_NUMBER: String(run),
    GITHUB_RUN_ATTEMPT: String(attempt),
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_PATH: temp.path("event.json"),
    GITHUB_STEP_SUMMARY: temp.path("summary"),
    GITHUB_OUTPUT: temp.path("output"),
    RUNNER_TEMP: temp.dir,
    RUNNER_OS: "Linux",
    RUNNER_ARCH: "X64",
  };
  return { env, temp, summary: () => temp.read("summary") };
}

const decode = (value: string, codes: RegExp) => value.replace(codes, decodeURIComponent);

/** The commands that a runner would find in a log, in both of its syntaxes. */
export function commandsIn(log: string): Record<string, string>[] {
  return log.split(/\r\n?|\n/).flatMap((line) => {
    const [, command, properties = "", message] = /^[\s\u0085]*::([\w-]+)(?: (.*?))?::(.*)$/s.exec(line) ?? [];
    if (!command) return [...line.matchAll(/##\[([\w-]+)/g)].map(([, name]) => ({ command: name! }));
    const pairs = properties.split(",").flatMap((pair) => (pair ? [pair.split(/=(.*)/s)] : []));
    return {
      ...Object.fromEntries(pairs.map(([name, value]) => [name, decode(value!, /%(0D|0A|3A|2C|25)/g)])),
      command,
      message: decode(message!, /%(0D|0A|25)/g),
    };
  });
}
