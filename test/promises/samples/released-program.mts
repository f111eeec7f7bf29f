// Uses every export, option and config key of the first release. Only add to it.
import { defineConfig, openReport, parseReport, scan, StatecraftError } from "statecraft-ui";
import type * as ui from "statecraft-ui";

const options = {
  mocks: [
    { url: "/a", method: "POST", operation: "A", status: 200, headers: { a: "b" }, json: {}, optional: true },
    { url: "/b", body: "" },
    { url: "/c", file: "c.json" },
    { url: "/d", pending: true },
    { url: "/e", abort: true },
  ],
  ignore: ["noise", /noise/],
  freeze: { time: "2026-01-15T09:00:00Z", random: true },
  mask: [".a"],
  fullPage: true,
  context: { locale: "de" },
  exempt: [".b"],
  visual: { threshold: 0.1, maxChangedPixels: 1 },
  retries: 1,
};

export default defineConfig({
  ...options,
  baseURL: "http://127.0.0.1:1",
  checks: {
    a11y: "warn", "blank-page": "off", "broken-image": "fail", "crash-screen": "off", "http-status": "off",
    "invisible-text": "off", "leaked-value": "off", "not-settled": "off", "page-overflow": "off", redirected: "off",
    "same-as-sibling": "off", "text-overflow": "off", "text-overlap": "off", "theme-ignored": "off",
  },
  routes: [
    { id: "auto", path: "#/a", states: "auto", auth: false, data: { include: ["/a"], exclude: [{ operation: "B" }] } },
    {
      ...options,
      id: "declared",
      path: "/b",
      states: [
        { ...options, id: "own", setup: "s.mts", ready: "h1", endsAt: "/c", status: 404, auth: false },
        ...(["loading", "empty", "error", "long-content", "offline", "unauthorized"] as const).map((id) => ({ id, derive: id })),
      ],
    },
  ],
  viewports: { phone: { width: 1, height: 1, deviceScaleFactor: 2, isMobile: true, hasTouch: true } },
  themes: ["light", { id: "night", colorScheme: "dark", class: "a", attributes: { a: "b" }, localStorage: { a: "b" }, cookies: { a: "b" } }],
  auth: { setup: "login.mts" },
  data: { include: [{ url: "/a", method: "GET" }] },
  webServer: [
    { command: "a", name: "a", url: "http://127.0.0.1:1", cwd: ".", env: { A: "b" }, timeout: 1, reuseExistingServer: false },
    { command: "b", port: 2, interceptFetch: true, ignoreHTTPSErrors: true, stdout: "pipe", stderr: "ignore", gracefulShutdown: { signal: "SIGINT", timeout: 1 } },
  ],
  failOn: { pageError: false, consoleError: true, failedRequest: true },
  timeouts: { navigation: 1, readiness: 1, cell: 1 },
  workers: 1,
  browser: { executablePath: "a", args: ["--b"] },
} satisfies ui.StatecraftConfig);

export const login: ui.StatecraftLogin = ({ page, context }) => [page.url(), context.cookies()];

export const scenario: ui.StatecraftScenario = {
  beforeNavigate: ({ route, state, viewport, theme }: ui.ScenarioContext) => [route.id, route.path, state.id, viewport.width, theme],
  afterNavigate: ({ page }) => page.click("a"),
  assert: ({ navigation }: ui.AssertionScenarioContext) => [navigation.requestedUrl, navigation.url, navigation.status],
};

export async function use(): Promise<unknown[]> {
  const filters: ui.ScanFilters = { routes: [], states: [], viewports: [], themes: [] };
  const { report, jsonPath, htmlPath }: ui.ScanResult = await scan({
    cwd: ".", config: "a.ts", url: "", maxRoutes: 1, baseURL: "", workers: 1, headed: true, strict: true, storageState: "",
    filters, failed: true, shard: "1/2", connect: "", trace: true, junit: "", markdown: "", signal: AbortSignal.abort(),
    onProgress: ({ completed, total, execution }: ui.ScanProgress) => console.log(completed, total, execution),
    onExecution: async (execution: ui.Execution) => console.log(execution),
  } satisfies ui.ScanOptions);
  const { summary, executions }: ui.Report = parseReport(report);
  const parts: [ui.Coverage, ui.Diagnostics[], ui.Failure[], ui.Finding[], ui.FailureCode, ui.ErrorCode] = [
    summary.coverage,
    executions.map((cell) => cell.diagnostics),
    executions.flatMap((cell) => cell.failures),
    executions.flatMap((cell) => cell.findings),
    "TIMEOUT",
    new StatecraftError("USAGE", "", "").code,
  ];
  return [parts, jsonPath, htmlPath, await openReport({ cwd: "." })];
}
