// The files that a cell can leave.
import type { CellId } from "./cell-id.js";
import { ARTIFACTS_FOLDER } from "./output-paths.js";
import type { Execution, Report } from "./schema.js";

const ENDINGS = { screenshot: ".png", baseline: ".baseline.png", diff: ".diff.png", trace: ".trace.zip" };

/** A sweep's picture at a width, or a close-up of a finding that lies outside a picture. */
type ExtraPicture = `${number}px` | `close-${number}`;

export type ArtifactKind = keyof typeof ENDINGS | ExtraPicture;

/** Matches what `artifactFile` gives. */
export const OWN_ARTIFACT =
  /^[a-z0-9-]+\/[a-z0-9-]+\/[a-z0-9]+(--?[a-z0-9]+)+((\.baseline|\.diff|\.\d+px|\.close-\d+)?\.png|\.trace\.zip)$/;

/** An id has no dot, so this folder is no route's. */
export function cropFile(causeId: string): string {
  return `causes.d/${causeId}.png`;
}

export function isOwnFile(file: string): boolean {
  return OWN_ARTIFACT.test(file) || /^causes\.d\/[\da-f]+\.png$/.test(file);
}

/** `file` is as a report names it. */
export function isOwnPicture(file: string): boolean {
  return (
    file.startsWith(`${ARTIFACTS_FOLDER}/`) &&
    file.endsWith(".png") &&
    isOwnFile(file.slice(ARTIFACTS_FOLDER.length + 1))
  );
}

/** Relative to the artifacts folder. No id has two hyphens in a row. */
export function artifactFile(
  { routeId, stateId, viewportId, theme, mode }: CellId,
  kind: ArtifactKind = "screenshot",
): string {
  const endings: Partial<Record<ArtifactKind, string>> = ENDINGS;
  return `${routeId}/${stateId}/${viewportId}-${theme}${mode ? `--${mode}` : ""}${endings[kind] ?? `.${kind}.png`}`;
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
  const extras = new Set(findings.flatMap(({ picture, closeUp }) => [picture?.path ?? [], closeUp?.path ?? []].flat()));
  return [
    ...Object.entries(paths).flatMap(([kind, path]) => (path ? { kind: kind as ArtifactKind, path } : [])),
    ...Array.from(extras, (path) => ({ kind: path.split(".").at(-2) as ExtraPicture, path })),
  ];
}

export function filesNamedIn({ executions, causes = [] }: Report): string[] {
  return [
    ...executions.flatMap(artifactsOf).map(({ path }) => path),
    ...causes.flatMap(({ cropPath }) => cropPath ?? []),
  ];
}
