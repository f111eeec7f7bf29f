import { isSamePlace, placeOf } from "../../src/shared/urls.js";
import { leadsBackTo, LOGIN_WORDS } from "../../src/shared/login-pages.js";
import { withoutHostAndIds } from "../common/subjects.js";
import type { Check } from "./check.js";

export const redirected: Check<"redirected"> = {
  id: "redirected",
  firesWhen:
    "The page ended on another path, and the state has no `endsAt`. After a failure that the state forces, only a login counts.",
  defaultLevel: "by effect",
  isForWholePages: true,
  isNeededOnOtherSide: true,
  isOffIn: ["unauthorized"],
  rank: 30,
  afterVisit({ pictured }) {
    if (!pictured || pictured.endsAt || isSamePlace(pictured.url, pictured.requestedURL)) return undefined;
    const { pathname, hash } = new URL(pictured.url);
    const place = `${pathname}${hash.replace(/\?.*/, "")}`;
    const isLogin =
      pictured.asksForPassword ||
      LOGIN_WORDS.test(place) ||
      leadsBackTo(pictured.url, pictured.requestedURL) ||
      pictured.wasRefused;
    // Going elsewhere is one way to handle a failure. Whether it is told there is for another check to say.
    if (pictured.forcesFailure && !isLogin) return undefined;
    return {
      message: `The page ended on ${place} instead. If it should, set endsAt.`,
      subject: withoutHostAndIds(place),
      spoilsPicture: isLogin && !pictured.forcesFailure && !LOGIN_WORDS.test(placeOf(pictured.requestedURL)),
    };
  },
};
