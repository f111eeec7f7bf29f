// Node 20 has no compile cache, and the tests start Playwright and jiti a thousand times. This gives their bundles one.
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

const FOLDER = path.join(__dirname, "../../node_modules/.cache");
const isFilling = require.main === module;
const loadScript = require.extensions[".js"];

function loadCached(module, filename) {
  const source = Module.wrap(fs.readFileSync(filename, "utf8"));
  const file = path.join(FOLDER, `${path.basename(filename)}-${source.length}-${process.version}`);
  const cachedData = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  const script = new vm.Script(source, { filename, cachedData });
  script.runInThisContext()(module.exports, Module.createRequire(filename), module, filename, path.dirname(filename));
  if (!isFilling) return;
  fs.mkdirSync(FOLDER, { recursive: true });
  process.once("exit", () => fs.writeFileSync(file, script.createCachedData()));
}

if (!Module.enableCompileCache)
  require.extensions[".js"] = (module, filename) =>
    (/playwright-core.lib.\w+Bundle\.js$|jiti.dist.\w+\.cjs$/.test(filename) ? loadCached : loadScript)(
      module,
      filename,
    );

// Run by itself, it fills the cache.
if (isFilling) {
  require("playwright");
  require("jiti")
    .createJiti(__filename, { fsCache: false })
    .transform({ source: "export default 1 as number", ts: true });
}
