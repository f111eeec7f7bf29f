// A React app of fifteen pages, each a module of its own, on a Vite dev server.
import path from "node:path";
import { serve } from "../support/app.js";
import { project, ROOT, start, until } from "../support/project.js";

const TOOLS = path.join(ROOT, "test/frameworks/tools/current");
const IDS = Array.from({ length: 15 }, (_, index) => `page-${index}`);

export const pageSource = (title) => `export default function Page({ rows }) {
  return <main><h1>${title}</h1><table><tbody>{rows.map((row) => <tr key={row}><td>{row}</td><td>Shipped</td></tr>)}</tbody></table></main>;
}`;

const FILES = {
  ...Object.fromEntries(IDS.map((id) => [`src/pages/${id}.jsx`, pageSource(id)])),
  "vite.config.mjs":
    'import react from "@vitejs/plugin-react"; export default { plugins: [react()], cacheDir: ".vite" };',
  "index.html":
    '<!doctype html><title>Pages</title><div id="root"></div><script type="module" src="/src/main.jsx"></script>',
  "public/rows.json": JSON.stringify(Array.from({ length: 20 }, (_, index) => `Order ${index}`)),
  "src/style.css": ":root { color-scheme: light dark; font-family: sans-serif }",
  "src/main.jsx": `import { createRoot } from "react-dom/client";
import "./style.css";
const pages = import.meta.glob("./pages/*.jsx");
const [{ default: Page }, answer] = await Promise.all([pages["./pages" + location.pathname + ".jsx"](), fetch("/rows.json")]);
createRoot(document.querySelector("#root")).render(<Page rows={await answer.json()} />);`,
};

export async function pagesApp(t, config = {}) {
  const free = await serve(t);
  free.stop();
  let vite;
  // Before the folder goes, which Windows refuses while a server runs in it.
  t.after(() => (vite.child.kill(), vite.done));
  const site = project(t, FILES, path.join(TOOLS, ".fixture-"));
  const args = ["../node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--strictPort", "--port", String(free.port)];
  vite = start(process.execPath, args, { cwd: site.dir });
  await until(() => vite.output.stdout.includes("ready"));
  const routes = IDS.map((id) => ({ id, path: `/${id}` }));
  return site.configure({ baseURL: free.url, routes, ...config });
}
