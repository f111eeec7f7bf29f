import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ProjectFiles } from "../../workers/origin/project-files.js";
import { parseStack } from "../../workers/origin/source-maps.js";
import { findBlock } from "../../workers/origin/style-rule.js";
import { findInTemplate } from "../../workers/origin/vue-template.js";
import { project } from "../support/project.js";

test("each tool's name for a file leads to it, and a library's to none", (t) => {
  const site = project(t, { "src/(shop)/café a.tsx": "\uFEFFone\r\ntwo", "index.tsx": "other" });
  const files = new ProjectFiles([site.dir]);
  const file = "src/(shop)/café a.tsx";
  for (const name of [
    site.path(file),
    pathToFileURL(site.path(file)).href,
    `http://localhost:5173/${encodeURI(file)}?t=1`,
    `http://localhost:5173/base/${encodeURI(file)}`,
    `webpack://_N_E/./${file}?a1b2`,
    `webpack-internal:///(app-pages-browser)/./${file}`,
    `turbopack:///[project]/apps/web/${file}`,
    `/app/in/a/container/${file}`,
    `C:\\work\\${file.replaceAll("/", "\\")}`,
  ])
    assert.equal(files.find(name, "one\ntwo")?.file, file, name);
  assert.equal(files.find("http://localhost/src/pages/index.tsx", "mine")?.file, "src/pages/index.tsx");
  for (const name of [
    "/elsewhere/index.tsx",
    "http://localhost/node_modules/.vite/deps/react.js",
    "webpack://_N_E/webpack/runtime/a.js",
  ])
    assert.equal(files.find(name), undefined, name);
});

test("a stack's frames are read with brackets and spaces in their addresses", () => {
  const stack = `Error: at http://a/b.js:1:1
    at total (http://localhost/app/(shop)/a b.js?t=1:2:3)
    at Array.map (<anonymous>)
    at async webpack-internal:///(app-pages-browser)/./app/page.js:4:5`;
  assert.deepEqual(parseStack(stack), [
    { url: "http://localhost/app/(shop)/a b.js?t=1", line: 2, column: 3 },
    { url: "webpack-internal:///(app-pages-browser)/./app/page.js", line: 4, column: 5 },
  ]);
});

test("a Vue node gets a line only if one line can have made it", () => {
  const source = `<script>const a = "<p class='x'>";</script>
<template>
  <!-- <p class="x">{{ old }}</p> -->
  <header><p class="x">{{ a }}</p></header>
  <footer>
    <p class="x" @click="n > 1">{{ b }}</p>
    <p class="x">Total: {{ c }}!</p>
    <app-stat label="Sum" :value="d" />
    <AppStat label="Count" :value="e" />
  </footer>
</template>`;
  const node = (name, props = {}, text?) => ({ names: [name], isComponent: /^[A-Z]/.test(name), props, text });
  const lineOf = (...nodes) => findInTemplate(source, nodes);
  assert.equal(lineOf(node("p", { class: "x" }, "NaN"), node("header")), 4);
  assert.equal(lineOf(node("p", { class: "x" }, "NaN"), node("footer")), 6);
  assert.equal(lineOf(node("p", { class: "x" }, "NaN")), undefined);
  assert.equal(lineOf(node("AppStat", { label: "Count", value: null })), 9);
  assert.equal(lineOf(node("p", { class: "y" })), undefined);
});

test("a compiled rule is found by its selector and property, or not at all", () => {
  const text = `.a .email { color: red }\r\n.email {\r\n  background-color: red }\r\n.b,\r\n.email {\r\n  margin: 0; color: blue }`;
  const file = { file: "a.scss", text };
  assert.deepEqual(findBlock([file], ".email[data-v-1a2b]", "color"), { file: "a.scss", line: 5 });
  assert.equal(findBlock([file], ".email", "width"), undefined);
  assert.equal(findBlock([file, { ...file, file: "b.scss" }], ".email", "color"), undefined);
});
