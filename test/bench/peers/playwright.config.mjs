import cell from "./cell.cjs";

const { baseURL, executablePath, args, folder } = cell.job;

export default {
  testMatch: process.env.BENCH_SPEC ?? "matrix.spec.mjs",
  fullyParallel: true,
  reporter: "dot",
  outputDir: `${folder}/results`,
  use: { baseURL, launchOptions: { executablePath, args }, contextOptions: { reducedMotion: "reduce" } },
};
