// The same few bugs in each framework.

const STYLES = `.card { width: 200px; border: 1px solid gray; overflow-wrap: anywhere }

.email { /* RULE text-overflow */
  white-space: nowrap;
}
`;

const GHOST = `.ghost { /* RULE invisible-text */
  color: #fff;
}`;

const THROWER = `export function total(order) {
  return order.lines.length; // BUG PAGE_ERROR
}
`;

const ADDRESS = "a-very-long-address-of-a-customer@example.com";
const THROW = "if (location.search) setTimeout(() => total({}));";

function viteApp(plugin, main) {
  return {
    "package.json": '{ "type": "module" }',
    "vite.config.js": `${plugin}\nexport default { plugins: [plugin()], cacheDir: "node_modules/.vite" };`,
    "index.html": `<!doctype html><html lang="en"><title>App</title><div id="app"></div><script type="module" src="/src/${main}"></script>`,
    "src/app.css": STYLES,
    "src/total.js": THROWER,
  };
}

const CARD = `export function Card({ children }) {
  return <div className="card">{children}</div>;
}

export function Figure({ children }) {
  return <strong className="figure">{children}</strong>;
}

export function Contact({ address }) {
  return (
    <Card>
      <p className="email">{address}</p>{/* BUG text-overflow */}
    </Card>
  );
}
`;

const PAGE = `<main>
      <h1>Orders</h1>
      <Contact address="${ADDRESS}" />
      <Figure>{String(0 / 0)}</Figure>{/* BUG leaked-value */}
      <p className="ghost">Nobody reads this</p>{/* BUG invisible-text */}
    </main>`;

export const REACT_APP = {
  ...viteApp('import plugin from "@vitejs/plugin-react";', "main.jsx"),
  "src/main.jsx": `import { createRoot } from "react-dom/client";
import { App } from "./App.jsx";
import { total } from "./total.js";
import "./app.css";
createRoot(document.getElementById("app")).render(<App />);
${THROW}`,
  "src/ghost.css": GHOST,
  "src/parts/Card.jsx": CARD,
  "src/App.jsx": `import { Contact, Figure } from "./parts/Card.jsx";
import "./ghost.css";

export function App() {
  return (
    ${PAGE}
  );
}`,
};

export const NEXT_APP = {
  "next.config.mjs": "export default { devIndicators: false };",
  "app/app.css": STYLES,
  "app/ghost.css": GHOST,
  "app/total.js": THROWER,
  "app/layout.js": `import "./app.css";
import "./ghost.css";
export default function Layout({ children }) {
  return <html lang="en"><body>{children}</body></html>;
}`,
  "app/card.js": `"use client";
import { useEffect } from "react";
import { total } from "./total.js";

export function Thrower() {
  useEffect(() => { ${THROW} }, []);
}

${CARD}`,
  "app/page.js": `import { Contact, Figure, Thrower } from "./card.js";

export default function Page() {
  return (
    ${PAGE.replace("<h1>", "<Thrower /><h1>")}
  );
}`,
};

export const VUE_APP = {
  ...viteApp('import plugin from "@vitejs/plugin-vue";', "main.js"),
  "src/main.js": `import { createApp } from "vue";
import App from "./App.vue";
import { total } from "./total.js";
import "./app.css";
createApp(App).mount("#app");
${THROW}`,
  "src/Card.vue": '<template><div class="card"><slot /></div></template>',
  "src/Figure.vue": '<template>\n  <strong class="figure"><slot /></strong>\n</template>',
  "src/Contact.vue": `<script setup>
import Card from "./Card.vue";
defineProps(["address"]);
</script>

<template>
  <Card>
    <p>Write to:</p>
    <p class="email">{{ address }}</p><!-- BUG text-overflow -->
  </Card>
</template>`,
  "src/App.vue": `<script setup>
import Contact from "./Contact.vue";
import Figure from "./Figure.vue";
</script>

<template>
  <main>
    <h1>Orders</h1>
    <Contact address="${ADDRESS}" />
    <Figure title="Sum">{{ 0 / 0 }}</Figure><!-- BUG leaked-value -->
    <Figure title="Count">{{ 3 }}</Figure>
    <p class="ghost">Nobody reads this</p><!-- BUG invisible-text -->
  </main>
</template>

<style scoped>
${GHOST}
</style>`,
};

export const SVELTE_APP = (version) => {
  const [props, slot] =
    version === 5 ? ["<script>let { children } = $props();</script>", "{@render children()}"] : ["", "<slot />"];
  return {
    ...viteApp('import { svelte as plugin } from "@sveltejs/vite-plugin-svelte";', "main.js"),
    "src/main.js": `import * as svelte from "svelte";
import App from "./App.svelte";
import { total } from "./total.js";
import "./app.css";
${version === 5 ? "svelte.mount(App, " : "new App("}{ target: document.getElementById("app") });
${THROW}`,
    "src/Card.svelte": `${props}\n<div class="card">${slot}</div>`,
    // Svelte 4 does not say who uses a component.
    "src/Figure.svelte": `${props}\n<strong class="figure">${slot}</strong>${version === 4 ? "<!-- BUG leaked-value -->" : ""}`,
    "src/App.svelte": `<script>
  import Card from "./Card.svelte";
  import Figure from "./Figure.svelte";
</script>

<main>
  <h1>Orders</h1>
  <Card>
    <p class="email">${ADDRESS}</p><!-- BUG text-overflow -->
    <Figure>{0 / 0}</Figure>${version === 5 ? "<!-- BUG leaked-value -->" : ""}
  </Card>
  <p class="ghost">Nobody reads this</p><!-- BUG invisible-text -->
</main>

<style>
${GHOST}
</style>`,
  };
};

export const REACT_SWC_APP = { ...REACT_APP, ...viteApp('import plugin from "@vitejs/plugin-react-swc";', "main.jsx") };
