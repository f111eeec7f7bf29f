import { cellName } from "../../src/report/cell-id.js";

/** The GitHub workflow also runs these tests with Playwright's builds. */
export const OTHER_BROWSER = process.env.STATECRAFT_TEST_BROWSER ?? "firefox";
export const STOCK_FIREFOX_ONLY = { skip: process.env.STATECRAFT_TEST_BROWSER !== undefined };

export const namesIn = ({ executions }) => executions.map(cellName);

/** By route, or by state where that is not "success". */
export const cellsIn = ({ executions }, mode?: string) =>
  Object.fromEntries<any>(
    executions
      .filter((cell) => cell.mode === mode)
      .map((cell) => [cell.stateId === "success" ? cell.routeId : cell.stateId, cell]),
  );

export const findingsIn = (cells) =>
  Object.fromEntries(
    Object.entries<any>(cells).map(([id, { findings }]) => [id, findings.map(({ check }) => check).join()]),
  );
