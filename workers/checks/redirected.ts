import { isSamePlace } from "../../src/shared/urls.js";
import type { Check } from "./check.js";

export const redirected: Check<"redirected"> = {
  id: "redirected",
  firesWhen: "The page ended on another path, and the state has no `endsAt`.",
  defaultLevel: "warn",
  isForWholePages: true,
  rank: 30,
  afterVisit({ pictured }) {
    if (!pictured || pictured.endsAt || isSamePlace(pictured.url, pictured.requestedURL)) return undefined;
    const { pathname, hash } = new URL(pictured.url);
    return `The page ended on ${pathname}${hash.replace(/\?.*/, "")} instead. If it should, set endsAt.`;
  },
};
