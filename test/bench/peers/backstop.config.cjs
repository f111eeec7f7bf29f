const { job } = require("./cell.cjs");

module.exports = {
  id: "bench",
  engine: "playwright",
  engineOptions: { browser: "chromium", executablePath: job.executablePath, args: job.args },
  asyncCaptureLimit: Number(process.env.BENCH_WORKERS),
  fileNameTemplate: "{scenarioLabel}",
  paths: { bitmaps_reference: `${job.folder}/pictures`, engine_scripts: __dirname },
  onBeforeScript: "backstop-before.cjs",
  onReadyScript: "backstop-ready.cjs",
  viewports: [],
  scenarios: job.cells.map((cell) => ({
    label: cell.label,
    url: job.baseURL + cell.path,
    viewports: [{ label: "own", ...cell.viewport }],
    readySelector: cell.ready,
    selectors: ["viewport"],
    cell,
  })),
};
