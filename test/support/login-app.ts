import { randomUUID } from "node:crypto";
import { html, json, redirect } from "./app.js";

export const USER = { STATECRAFT_USERNAME: "ada", STATECRAFT_PASSWORD: "pä$$ w0rd&Zq9" };
export const page = (body) => (_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html(body));
export const cookieOf = (request, name = "sid") =>
  new RegExp(`${name}=([^;]+)`).exec(request.headers.cookie)?.[1] ?? "";
export const formOf = async (request) => new URLSearchParams(String(Buffer.concat(await request.toArray())));

export const FORM = `<form method="post" action="/sisaan"><label>Tunnus <input name="a"></label>
  <label>Salasana <input name="b" type="password"></label><button>Jatka</button></form>`;

/** The server's side of an app with sessions in a cookie. Nothing in it is named like a login. */
export function sessions() {
  const self = {
    live: new Set<string>(),
    tries: [] as string[],
    isIn: (request) => self.live.has(cookieOf(request)),
    grant(response) {
      const id = randomUUID();
      self.live.add(id);
      return response.setHeader("set-cookie", `sid=${id}; HttpOnly; Path=/`);
    },
    accepts(name, password) {
      self.tries.push(`${name} ${password}`);
      return name === USER.STATECRAFT_USERNAME && password === USER.STATECRAFT_PASSWORD;
    },
    guard:
      (body, turnAway = redirect("/sisaan")) =>
      (request, response) =>
        (self.isIn(request) ? page(body) : turnAway)(request, response),
    form:
      (landing = "/") =>
      async (request, response) => {
        if (request.method !== "POST") return page(FORM)(request, response);
        const form = await formOf(request);
        if (self.accepts(form.get("a"), form.get("b"))) return redirect(landing)(request, self.grant(response));
        page(`<p>Väärä salasana: ${form.get("b")?.replaceAll("&", "&amp;")}</p>${FORM}`)(request, response);
      },
    api: async (request, response) => {
      const { a, b } = JSON.parse(String(Buffer.concat(await request.toArray())));
      if (self.accepts(a, b)) json({})(request, self.grant(response));
      else json({}, 401)(request, response);
    },
  };
  return self;
}

/** Each text that a cell's picture has, as one line. */
export const SHOWS = `import fs from "node:fs"; export default {
  async assert({ page, route }) { fs.appendFileSync("shown.txt", route.id + ": " + (await page.innerText("h1")) + "\\n"); } };`;
