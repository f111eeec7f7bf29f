// Node takes a millisecond to load each module, in the CLI and again in each thread. So those two entries are bundled.
import { readFileSync } from "node:fs";
import path from "node:path";
import { build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };

/** A module finds templates and scripts from its own place. Every output is one folder below `dist`. */
const keepOwnURL: Plugin = {
  name: "keep-own-url",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.js$/ }, ({ path: file }) => {
      const place = JSON.stringify(["..", ...path.relative("dist", file).split(path.sep)].join("/"));
      return {
        contents: readFileSync(file, "utf8").replaceAll("import.meta.url", `new URL(${place}, import.meta.url).href`),
      };
    }),
};

/** Replaces a compiled file. What it imports on demand still loads on demand. Gives the files that went in. */
export async function bundleEntry(file: string): Promise<string[]> {
  const { metafile } = await build({
    metafile: true,
    entryPoints: [file],
    outdir: "dist",
    outbase: "dist",
    chunkNames: "chunks/[name]-[hash]",
    allowOverwrite: true,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    external: Object.keys(manifest.dependencies),
    plugins: [keepOwnURL],
  });
  return Object.keys(metafile.inputs);
}
