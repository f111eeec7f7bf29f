// A project with five changes on two pages, and a way to review it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { serve } from "./app.js";
import { casesProject, until } from "./project.js";
import { shop } from "./shop.js";

export const TITLES = {
  tall: /"Free returns" is new/,
  insert: /"Parcel Express" is new/,
  price: /"Total: 12" became "Total: 15"/,
  button: /<button>.* looks different/,
  tag: /"Open" became "Paid in full"/,
};

const PAGES = { orders: ["tall", "insert"], total: ["tall", "price"], pay: ["button"], state: ["tag"] };

export async function shopApp(t, edits: string[] = []) {
  const pages = {};
  const publish = (wanted: string[]) => {
    for (const [id, own] of Object.entries(PAGES))
      pages[`/${id}`] = shop(
        "columns",
        own.filter((edit) => wanted.includes(edit)),
      );
  };
  publish(edits);
  return { ...(await serve(t, pages)), publish };
}

export function shopProject(t, url) {
  const cases = Object.fromEntries(Object.keys(PAGES).map((id) => [id, {}]));
  return casesProject(t, url, cases, { viewports: { wide: { width: 700, height: 520 } } });
}

/** The edits that a report's failing causes are about. */
export function editsIn({ causes = [] }: any): string[] {
  const failing = causes.filter(({ level }) => level === "fail");
  return failing.map(({ title }) => Object.keys(TITLES).find((edit) => TITLES[edit].test(title)) ?? title).toSorted();
}

export async function startReview(t, site, args: string[] = []) {
  const { child, output, done } = site.start(["review", "--no-open", ...args]);
  t.after(() => child.kill());
  await until(() => /Review: \S+\n|Error/.test(output.stderr));
  const address = /Review: (\S+)/.exec(output.stderr)?.[1];
  assert.ok(address, output.stderr);
  const stop = () => (child.kill("SIGINT"), done);
  return { address, stop };
}

export const cardOf = (page, edit) => page.locator(".cause", { hasText: TITLES[edit] });

export const stored = (page) => page.locator("#review-bar .progress", { hasNotText: "Storing" }).waitFor();

export async function press(page, edit, name: "Accept" | "Reject" | "Undo") {
  await cardOf(page, edit).getByRole("button", { name }).click();
  await cardOf(page, edit)
    .getByRole("button", { name: name === "Undo" ? "Accept" : "Undo" })
    .waitFor();
  await stored(page);
}

/** By their paths from `root`. */
export function filesUnder(root: string, folder = ""): Record<string, Buffer> {
  const names = fs.readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" });
  const files = names
    .map((name) => path.join(folder, name))
    .filter((name) => fs.statSync(path.join(root, name)).isFile());
  return Object.fromEntries(files.map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(path.join(root, name))]));
}

export function storedFiles(site): Record<string, string> {
  const files = Object.entries(filesUnder(site.dir, "statecraft"));
  return Object.fromEntries(files.map(([name, content]) => [name, createHash("sha1").update(content).digest("hex")]));
}
