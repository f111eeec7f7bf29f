// The text of the job summary and of the comment.
import { renderMarkdown } from "../pipeline/render/ci.js";
import type { FinishedScan } from "../report/records.js";

export interface Outcome {
  /** Absent if this run has no report of its own. */
  scan: FinishedScan | undefined;
  exitCode: number | undefined;
  name: string;
  commit: string | undefined;
  runURL: string;
  reportURL: string | undefined;
}

function link(text: string, url: string): string {
  return `[${text}](<${new URL(url).href}>)`;
}

export function renderMessage({ scan, exitCode, name, commit, runURL, reportURL }: Outcome): string {
  const title = name ? `Statecraft \`${name}\`` : "Statecraft";
  const run = link("This run", runURL) + (commit ? ` is of commit ${commit}.` : " has the log.");
  if (!scan) {
    const cause = exitCode === undefined ? "It left no report" : `It ended with exit code ${exitCode}`;
    return `## ${title}: ✕ The scan did not finish\n\n${cause}, so nothing was checked. ${run}\n`;
  }
  const lead = [
    // Known causes can fail cells and still pass the gate, so the heading alone does not tell.
    exitCode !== undefined && `**The gate ${exitCode === 0 ? "passed" : "failed"}.**`,
    reportURL ? `${link("Open the report", reportURL)}.` : "No report was uploaded.",
    reportURL && exitCode === 1 && "If a change is meant, accept it there, and run the command that it gives.",
    run,
  ];
  return renderMarkdown(scan, { title, lead: lead.filter(Boolean).join(" "), hasFolder: false });
}
