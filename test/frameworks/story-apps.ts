// Small Storybooks, one for each renderer. Each story shows what it should, or fails as its name says.
const main = (framework, plugins = "") => `${plugins && 'import vue from "@vitejs/plugin-vue";'}
export default {
  framework: "${framework}", stories: ["../src/*.stories.*"], staticDirs: ["../public"],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  viteFinal: (config) => ({ ...config, plugins: [${plugins} ...config.plugins] }),
};`;

const PREVIEW = `import { mswLoader } from "msw-storybook-addon/csf3";
export default {
  loaders: [mswLoader()],
  initialGlobals: { theme: "light" },
  decorators: [(story, { globals }) => {
    document.body.style.cssText = globals.theme === "night" ? "background: #111; color: #eee" : "";
    return story();
  }],
};`;

const stories = (file, withLoaded) => `import { delay, http, HttpResponse } from "msw";
import { expect, waitFor } from "storybook/test";
import Card from "./${file}";
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const answering = (handler) => ({ args: { fetches: true }, parameters: { msw: [http.get("/api/name", handler)] } });
export default { title: "Card", component: Card, args: { name: "Ada" } };
export const Plain = {};
export const Twin = {};
export const Pinned = { globals: { viewport: { value: "mobile2", isRotated: true } } };
export const OwnSize = { parameters: { viewport: { options: { watch: { styles: { width: "200px", height: "240px" } } } } }, globals: { viewport: "watch" } };
export const Blank = { args: { hidden: true } };
export const NoName = { args: { name: "undefined" } };
export const Loaded = { loaders: [() => sleep(2000).then(() => ({ name: "Loaded" }))], render: ${withLoaded} };
export const Played = {
  async play({ canvas, userEvent }) {
    await sleep(1700);
    await userEvent.click(canvas.getByRole("button"));
    await waitFor(() => canvas.getByText("Clicked"));
  },
};
export const Mocked = answering(() => delay(2000).then(() => HttpResponse.json("Mocked")));
export const Waiting = answering(() => delay("infinite"));
export const Refused = answering(() => HttpResponse.json("Refused", { status: 500 }));
export const Throws = { args: { throws: true } };
export const PlayFails = { play: () => expect("one").toBe("two") };
export const Skipped = { tags: ["!test"] };`;

export const REACT_STORIES = {
  "package.json": '{ "type": "module" }',
  ".storybook/main.js": main("@storybook/react-vite"),
  ".storybook/preview.js": PREVIEW,
  "src/Card.stories.jsx": stories("Card.jsx", "(_, { loaded }) => <Card {...loaded} />"),
  "src/Card.jsx": `import { useEffect, useState } from "react";
export default function Card({ name, fetches, throws, hidden }) {
  const [text, setText] = useState(fetches ? "Loading…" : name);
  useEffect(() => void (fetches && fetch("/api/name").then((answer) => answer.json()).then(setText)), []);
  if (throws) throw new Error("No card today");
  return !hidden && <div><h1>{text}</h1><button onClick={() => setText("Clicked")}>Go</button></div>;
}`,
};

export const VUE_STORIES = {
  "package.json": '{ "type": "module" }',
  ".storybook/main.js": main("@storybook/vue3-vite", "vue(),"),
  ".storybook/preview.js": PREVIEW,
  "src/Card.stories.js": `import { h } from "vue";\n${stories("Card.vue", "(_, { loaded }) => () => h(Card, loaded)")}`,
  "src/Card.vue": `<script setup>
import { ref } from "vue";
const props = defineProps(["name", "fetches", "throws", "hidden"]);
const text = ref(props.fetches ? "Loading…" : props.name);
if (props.fetches) fetch("/api/name").then(async (answer) => (text.value = await answer.json()));
if (props.throws) throw new Error("No card today");
</script>
<template><div v-if="!hidden"><h1>{{ text }}</h1><button @click="text = 'Clicked'">Go</button></div></template>`,
};
