import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import { checksSchema, resolveLevels } from "../config/schema/checks.js";
import { textSchema, wholeNumber } from "../config/schema/fields.js";
import { toFinding } from "../pipeline/normalize/findings.js";
import { checkOption } from "../pipeline/input/prepare.js";
import type { GuestWork } from "../protocol/guest.js";
import { originFacts } from "../report/causes/describe.js";
import type { Finding } from "../report/schema.js";
import { LIMITS } from "../shared/limits.js";
import { drawOutlines } from "../shared/outlines.js";
import { decodePicture, encodePicture } from "../shared/pictures.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { closedObject } from "../shared/schema-problems.js";
import { loadGuestWork } from "./guest-work.js";
import { asPage, runningTest } from "./team.js";

const DEFAULT_TIMEOUT_MS = 5000;
const PAUSE_MS = 250;
/** A page that has had the same findings for this long is not on its way to another. */
const STEADY_MS = 1000;

const optionsSchema = closedObject({
  checks: v.optional(checksSchema),
  exempt: v.optional(v.array(textSchema)),
  timeout: v.optional(wholeNumber(0, LIMITS.timeoutMs)),
});

type Look = Awaited<ReturnType<GuestWork["checkPage"]>> & { findings: Finding[] };

const failing = ({ findings }: Look): Finding[] => findings.filter(({ level }) => level === "fail");

/** As Playwright's own matchers do, it gives a page that is still on its way the time to get there. */
async function lookUntilSure(look: () => Promise<Look>, timeout: number): Promise<Look> {
  const deadline = performance.now() + timeout;
  let [last, since] = [await look(), performance.now()];
  while (failing(last).length > 0 && performance.now() < Math.min(deadline, since + STEADY_MS)) {
    const next = await sleep(PAUSE_MS).then(look);
    if (JSON.stringify(next.findings) !== JSON.stringify(last.findings)) since = performance.now();
    last = next;
  }
  return last;
}

function describe(finding: Finding): string {
  const facts = originFacts(finding).map(([name, value]) => `\n    ${name}: ${value}`);
  return plain(`${finding.check}: ${finding.message}${facts.join("")}`);
}

export async function toHaveNoFindings(given: unknown, typed: unknown): Promise<{ pass: boolean; message(): string }> {
  const page = asPage(given, "toHaveNoFindings");
  const { checks, exempt = [], timeout = DEFAULT_TIMEOUT_MS } = checkOption("The options", optionsSchema, typed) ?? {};
  // Only the test knows whether its page should be done loading.
  const levels = resolveLevels([checks, { "stuck-loading": "off" }], true);
  Object.assign(levels, Object.fromEntries(Object.entries(checks ?? {}).filter(([, level]) => level)));
  const { checkPage } = await loadGuestWork();
  const look = await lookUntilSure(async () => {
    const checked = await checkPage(page, levels, exempt);
    return { ...checked, findings: checked.observations.flatMap((each) => toFinding(each, levels) ?? []) };
  }, timeout);

  const test = runningTest();
  if (test && look.findings.length > 0) {
    const picture = decodePicture(look.picture);
    drawOutlines(
      picture,
      look.findings.flatMap(({ box }) => box ?? []),
      look.cssWidth,
    );
    await test.attach("findings.png", { body: encodePicture(picture, 6), contentType: "image/png" });
    for (const finding of look.findings)
      if (finding.level === "warn") test.annotations.push({ type: "warning", description: describe(finding) });
  }
  const failed = failing(look);
  const message = (): string =>
    failed.length > 0
      ? [`The page has ${plural(failed.length, "finding")}:`, ...failed.map(describe)].join("\n\n  ")
      : "The page has no findings, and was expected to have some.";
  return { pass: failed.length === 0, message };
}
