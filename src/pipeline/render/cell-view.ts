// One cell as the HTML shows it.
import { isApprovable } from "../../report/approval.js";
import { originFacts, type Fact } from "../../report/causes/describe.js";
import { asConfigured } from "../../report/known/gate.js";
import { bugsOf, ownFailures } from "../../report/causes/symptoms.js";
import { cellName, PLAIN_MODE, type CellId } from "../../report/cell-id.js";
import { approveCommand, commandHint, rerunCommand } from "../../report/commands.js";
import { OUTPUT_FOLDER } from "../../report/output-paths.js";
import type { CellRecord, Records } from "../../report/records.js";
import type { Execution, Failure } from "../../report/schema.js";
import type { Box } from "../../shared/boxes.js";

/** A finding or a visual change. */
interface Spot {
  causeId: string;
  label: string;
  tone: "failed" | "warned";
  message: string;
  facts: Fact[];
  /** In the cell's own picture. */
  outline: Box | undefined;
  /** Of a change: the same place in the baseline. */
  oldOutline: Box | undefined;
  isChange: boolean;
  /** Why the cell's own picture does not show it. */
  elsewhere: string | undefined;
  /** Then the one that does. */
  picture: { link: string | undefined; width: number; box: Box | undefined } | undefined;
}

export interface CellView extends Execution {
  name: string;
  anchor: string;
  /** The same cell without its mode. */
  plain?: CellView | undefined;
  image: string | undefined;
  baseline: string | undefined;
  diff: string | undefined;
  trace: string | undefined;
  rerun: string;
  rerunHint: string | undefined;
  ownFailures: (Failure & { facts: Fact[] })[];
  spots: Spot[];
  /** How many findings lie past the picture's edge. */
  beyond: number;
  approve: string | undefined;
  remark: string;
  checks: string[];
  /** Their ids. */
  causes: string[];
  /** The status in words, and the class that colours it. */
  badge: { text: string; tone: "failed" | "warned" | "passed" };
}

/** Ids hold no dots, so this is unique and safe in a URL. */
function anchorOf({ routeId, stateId, viewportId, theme, mode }: CellId): string {
  return [routeId, stateId, viewportId, theme, mode ?? []].flat().join(".");
}

export type Linker = (artifactPath: string | null | undefined) => string | undefined;

export function linkerWithout(lacks: Set<string> | undefined): Linker {
  return (file) => (file && !lacks?.has(file) ? encodeURI(`..${file.slice(OUTPUT_FOLDER.length)}`) : undefined);
}

function toBadge({ status, findings, flaky }: Execution): CellView["badge"] {
  if (status === "failed") return { text: "✕ Failed", tone: "failed" };
  if (findings.length > 0)
    return { text: `! ${findings.length} finding${findings.length > 1 ? "s" : ""}`, tone: "warned" };
  return flaky ? { text: "! Flaky", tone: "warned" } : { text: "✓ Passed", tone: "passed" };
}

function pastEdge({ x, y, width, height }: Box, { execution: { viewport }, traits }: CellRecord): string | undefined {
  const bottom = traits.pictureHeight ?? Infinity;
  if (y >= bottom)
    return `It lies ${y - bottom} px below the picture's edge. With fullPage, the picture would have it.`;
  if (y + height < 0) return "It lies above the picture, which is scrolled.";
  return x >= viewport.width || x + width < 0 ? "It lies to the side of the screen, and so of the picture." : undefined;
}

function toSpots(record: CellRecord, relativeLink: Linker): Spot[] {
  const { viewport } = record.execution;
  return bugsOf(record).flatMap((bug) =>
    bug.flatMap(({ label, level, message, finding, change }): Spot | [] => {
      const origin = finding ?? change;
      if (!origin) return [];
      const { widths, picture, closeUp, box } = finding ?? {};
      const elsewhere = widths
        ? `From ${widths.from} to ${widths.to} px wide, here at ${picture?.width} px. The rerun command below shows it again.`
        : box && pastEdge(box, record);
      const other = closeUp ? { ...closeUp, width: viewport.width } : picture && { ...picture, box };
      return {
        causeId: bug[0].id,
        label,
        tone: level === "fail" ? "failed" : "warned",
        message,
        facts: originFacts(origin),
        outline: elsewhere ? undefined : origin.box,
        oldOutline: change?.baselineBox ?? change?.box,
        isChange: change !== undefined,
        elsewhere,
        picture: other && { link: relativeLink(other.path), width: other.width, box: other.box },
      };
    }),
  );
}

export function toCellView(record: CellRecord, records: Records, relativeLink: Linker, hasModes: boolean): CellView {
  const { execution } = record;
  const { screenshotPath, visual, capturedAt, findings } = execution;
  // Without a mode, a command would choose this cell in all of them.
  const alone = { ...execution, mode: execution.mode ?? (hasModes ? PLAIN_MODE : undefined) };
  const rerun = rerunCommand(records, alone);
  const spots = toSpots(record, relativeLink);
  const isChanged = execution.failures.some(({ code }) => code === "VISUAL_CHANGE");
  const beyond = findings.filter(({ box, widths }) => box && !widths && pastEdge(box, record)).length;
  return {
    ...execution,
    name: cellName(execution),
    checks: [...new Set(findings.map((finding) => finding.check))],
    badge: toBadge(execution),
    anchor: anchorOf(execution),
    image: relativeLink(screenshotPath),
    baseline: relativeLink(visual?.baselinePath),
    diff: relativeLink(visual?.diffPath),
    trace: relativeLink(execution.tracePath),
    rerun,
    rerunHint: commandHint(rerun),
    ownFailures: ownFailures(execution).map((failure) => ({ ...failure, facts: originFacts(failure) })),
    spots,
    beyond,
    approve:
      isApprovable(asConfigured(record)) && (records.against ? isChanged : visual?.status !== "match")
        ? approveCommand(alone)
        : undefined,
    remark: [
      visual?.status !== "match" && visual?.status,
      beyond > 0 && `${beyond} off the picture`,
      capturedAt && "carried over",
    ]
      .filter(Boolean)
      .join(", "),
    causes: [],
  };
}
