// Relative to the working directory, always with forward slashes.
export const OUTPUT_FOLDER = ".statecraft";
export const ARTIFACTS_FOLDER = `${OUTPUT_FOLDER}/artifacts`;
export const JSON_REPORT = `${OUTPUT_FOLDER}/report/statecraft.json`;
export const HTML_REPORT = `${OUTPUT_FOLDER}/report/index.html`;

/** A path typed on Windows means the same file everywhere. */
export function withForwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
