import type { BrowserContext, Page } from "playwright";

export interface ScenarioContext {
  /** The cell's own page. */
  page: Page;
  /** The cell's own browser context. */
  context: BrowserContext;
  route: { id: string; path: string };
  state: { id: string };
  /** In CSS pixels. */
  viewport: { width: number; height: number };
  /** The theme's id. */
  theme: string;
  /** The mode's id. Absent in a plain cell. */
  mode?: string | undefined;
}

export interface AssertionScenarioContext extends ScenarioContext {
  /** Where the page was sent, where it ended, and the status of its document. */
  navigation: { requestedUrl: string; url: string; status: number | null };
}

/** The default export of a state's `setup` module. */
export interface StatecraftScenario {
  /** Runs before the page loads. */
  beforeNavigate?: ((context: ScenarioContext) => unknown) | undefined;
  /** Runs after DOMContentLoaded. */
  afterNavigate?: ((context: ScenarioContext) => unknown) | undefined;
  /** Runs after the screenshot. Throw to fail the cell. */
  assert?: ((context: AssertionScenarioContext) => unknown) | undefined;
}

/** The default export of an `auth.setup` module. */
export type StatecraftLogin = (context: Pick<ScenarioContext, "page" | "context">) => unknown;
