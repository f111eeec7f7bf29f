// Relative to the working directory, always with forward slashes.
export const OUTPUT_FOLDER = ".statecraft";
export const ARTIFACTS_FOLDER = `${OUTPUT_FOLDER}/artifacts`;
export const JSON_REPORT = `${OUTPUT_FOLDER}/report/statecraft.json`;
export const HTML_REPORT = `${OUTPUT_FOLDER}/report/index.html`;
export const RECORDS = `${OUTPUT_FOLDER}/report/records.json`;
/** Tells whoever downloads the folder what to open. */
export const SIGNPOST = `${OUTPUT_FOLDER}/open-the-report.html`;
export const LOGIN_PICTURE = `${OUTPUT_FOLDER}/login.png`;

/** In a scan's staging folder: what its browser has in the system's temporary folder, one a line. */
export const TEMPORARY_FOLDER_LIST = "profiles";
export const BROWSER_FOLDER_PREFIX = "statecraft-browser-";
export const BASE_FOLDER_PREFIX = "statecraft-base-";
