import { built } from "./project.js";

const { Engine } = await built("src/engine/engine.js");
const { runOnEngine } = await built("src/pipeline/run.js");

export function warmScanner(t, site) {
  const engine = new Engine();
  t.after(() => engine.close());
  return (options = {}) => runOnEngine(engine, { cwd: site.dir, ...options });
}

export const send = (type, body: () => string) => (_, response) =>
  response.writeHead(200, { "content-type": type }).end(body());
