import { createHash } from "node:crypto";
import type { Cell } from "../../src/protocol/cell.js";
import type { Visit } from "../../src/protocol/visit.js";
import type { Fingerprint } from "../../src/report/records.js";
import { wordingOf, type Screen } from "../../src/shared/screen.js";
import { isIndistinct, luminance } from "../common/colors.js";
import type { Inspection } from "../common/inspection.js";
import { whyNotShown } from "../common/proof.js";
import type { Session } from "../session/session.js";
import { shootViewport } from "../session/shoot.js";
import { inspectPage } from "./inspect-page.js";
import { Pixels } from "./pixels.js";
import { markCovered } from "./seen-screen.js";
import { sightsRefuter, type RefuteSights } from "./sight.js";

function hash(data: string | Buffer): string {
  return createHash("sha1").update(data).digest("base64");
}

async function proveState(
  { runtime, diagnostics, isAtData }: Session,
  cell: Cell,
  inspection: Inspection,
  refute: RefuteSights,
): Promise<Pick<Fingerprint, "wording" | "derived">> {
  const real = cell.realScreens[cell.viewportId];
  if (!cell.derive || !real || cell.checks["state-not-shown"] === "off") return {};
  const [read, mark] = [await runtime.call("readScreen"), await markCovered(inspection, refute)];
  const screen = { ...read, texts: mark(read.texts), longTexts: mark(read.longTexts) };
  const { dialogs } = diagnostics;
  const wordings = screen.texts.filter(({ isInView }) => isInView || cell.fullPage).map(({ text }) => wordingOf(text));
  return {
    wording: hash([...wordings, ...dialogs].join("\n")),
    derived: {
      state: cell.derive,
      unproven: whyNotShown(cell.derive, real, { ...screen, dialogs, isFullPage: cell.fullPage, isAtData }),
    },
  };
}

/** What the checks that compare cells need to know of this one. */
export async function takeFingerprint(
  session: Session,
  cell: Cell,
  inspection: Inspection,
  pixels: Pixels,
  refute: RefuteSights,
): Promise<Fingerprint> {
  const { content, tone, ground } = inspection;
  const seemsLight = tone !== undefined && luminance(tone.ground) > 0.4 && !isIndistinct(tone.text, tone.ground);
  // A filter or an image can darken a page whose styles are all light. Decoding the picture to see that is slow.
  const hasLightGround = ground !== undefined && luminance(ground) > 0.4;
  const isLight =
    (seemsLight || hasLightGround) && (!cell.isDark || cell.checks["theme-ignored"] === "off" || pixels.isLight());
  return {
    picture: hash(pixels.png),
    content: content === undefined ? undefined : hash(content),
    lightTone: isLight && seemsLight ? JSON.stringify(tone) : undefined,
    lightGround: isLight && hasLightGround ? ground.join() : undefined,
    themeHint: isLight || !tone || !cell.isDark ? await session.runtime.call("themeHint") : undefined,
    ...(await proveState(session, cell, inspection, refute)),
  };
}

/** For a page that is not pictured: its content fingerprint, and which of its texts are covered. */
export async function readLook(
  session: Session,
  visit: Visit,
  screen: Screen,
): Promise<{ look: string | undefined; screen: Screen }> {
  const settings = { checks: [], exempt: [], failedImages: [], expectsErrorPage: false, fullHeight: undefined };
  const inspection = await inspectPage(session.driver, { ...settings, listsCovered: true });
  const shoot = async (): Promise<Pixels> => new Pixels(await shootViewport(session, visit), visit.viewport.width);
  const mark = await markCovered(inspection, sightsRefuter(session.driver, shoot));
  return { look: inspection.content && hash(inspection.content), screen: { ...screen, texts: mark(screen.texts) } };
}
