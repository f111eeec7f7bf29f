import type { Observation } from "../../src/config/schema/checks.js";
import type { Cell } from "../../src/protocol/cell.js";
import { isSamePlace } from "../../src/shared/urls.js";

export function httpStatus(cell: Cell, status: number | null): Observation[] {
  if (status === null || status < 400 || status === cell.status) return [];
  return [
    {
      check: "http-status",
      message: `The document answered ${status}. If this state should, give it status: ${status}.`,
    },
  ];
}

export function redirected(cell: Cell, url: string): Observation[] {
  if (cell.endsAt || isSamePlace(url, cell.url)) return [];
  const { pathname, hash } = new URL(url);
  return [
    {
      check: "redirected",
      message: `The page ended on ${pathname}${hash.replace(/\?.*/, "")} instead. If it should, set endsAt.`,
    },
  ];
}
