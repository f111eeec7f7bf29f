// The files that a cell can leave.
import type { CellId } from "./cell-id.js";
import { ARTIFACTS_FOLDER } from "./output-paths.js";
import type { Execution } from "./schema.js";

const ENDINGS = { screenshot: ".png", baseline: ".baseline.png", diff: ".diff.png", trace: ".trace.zip" };

/** A number is the width of a sweep's picture. */
export type ArtifactKind = keyof typeof ENDINGS | number;

/** Matches what `artifactFile` gives. */
export const OWN_ARTIFACT =
  /^[a-z0-9-]+\/[a-z0-9-]+\/[a-z0-9]+(-[a-z0-9]+)+((\.baseline|\.diff|\.\d+px)?\.png|\.trace\.zip)$/;

/** Relative to the artifacts folder. */
export function artifactFile(
  { routeId, stateId, viewportId, theme }: CellId,
  kind: ArtifactKind = "screenshot",
): string {
  return `${routeId}/${stateId}/${viewportId}-${theme}${typeof kind === "number" ? `.${kind}px.png` : ENDINGS[kind]}`;
}

/** As a report stores it. */
export function artifactPath(cell: CellId, kind: ArtifactKind = "screenshot"): string {
  return `${ARTIFACTS_FOLDER}/${artifactFile(cell, kind)}`;
}

export function artifactsOf({
  screenshotPath,
  visual,
  tracePath,
  findings,
}: Execution): { kind: ArtifactKind; path: string }[] {
  const paths = {
    screenshot: screenshotPath,
    baseline: visual?.baselinePath,
    diff: visual?.diffPath,
    trace: tracePath,
  };
  const swept = new Map(findings.flatMap(({ picture }) => (picture ? [[picture.path, picture.width] as const] : [])));
  return [
    ...Object.entries(paths).flatMap(([kind, path]) => (path ? { kind: kind as ArtifactKind, path } : [])),
    ...Array.from(swept, ([path, kind]) => ({ kind, path })),
  ];
}
