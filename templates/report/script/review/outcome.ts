// What a review comes to. Where nothing is stored at once, that is a command and a text to hand on.
import type { Mark, Marks } from "../../../../src/report/review-state.js";
import { all, one } from "../page.js";
import { isServed } from "../server.js";
import { fromFlag, publishedName, sourceName } from "../source.js";
import { items, type Item } from "./items.js";

function commandFor(accepted: Item[], source: string): string {
  return `npx statecraft-ui approve${fromFlag(source)}${accepted.map(({ id }) => ` --cause ${id}`).join("")}`;
}

/** A title has a page's text. Inside a fence that it cannot close, neither Markdown nor a mention means anything. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function textFor(groups: Record<"Accepted" | "Rejected" | "Not decided", Item[]>): string {
  const time = document.body.dataset.scan?.slice(0, 16).replace("T", " ");
  const lists = Object.entries(groups).flatMap(([name, list]) => {
    const lines = list.map(({ id, title }) => `${id} ${title.replace(/\s+/g, " ")}`);
    return list.length > 0 ? [`${name} (${list.length}):`, fenced(lines.join("\n"))] : [];
  });
  const advice =
    "To store the accepted ones, download that report into the project, run this, and commit `statecraft/`:";
  const command = groups.Accepted.length > 0 ? [advice, fenced(commandFor(groups.Accepted, publishedName))] : [];
  return [`**Statecraft review** of the scan of ${time} UTC`, ...lists, ...command].join("\n\n");
}

function describeRed(rejected: number, { notes }: Marks): string {
  const broken = all(".must-fix").length;
  return [
    rejected > 0 && "What you rejected is reported again until it is fixed.",
    broken > 0 && `${broken === 1 ? "1 cause" : `${broken} causes`} cannot be accepted, and must be fixed.`,
    Object.keys(notes).length > 0 && "Some pictures were not stored. Their causes say why.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function showOutcome(state: Marks): void {
  const withMark = (mark: Mark | undefined): Item[] => items.filter(({ id }) => state.marks[id] === mark);
  const [accepted, rejected, left] = [withMark("accepted"), withMark("rejected"), withMark(undefined)];
  one("#outcome").hidden = left.length === items.length || (isServed && left.length > 0);
  const counts = `${accepted.length} accepted, ${rejected.length} rejected`;
  one("#outcome h2").textContent = left.length > 0 ? `${counts}, ${left.length} left` : `All decided: ${counts}`;
  for (const part of all("#outcome .if-accepted")) part.hidden = accepted.length === 0;
  one("#still-red").textContent = describeRed(rejected.length, state);
  if (isServed) return;
  one("#review-source").textContent = sourceName;
  one("#review-command").textContent = commandFor(accepted, sourceName);
  one("#review-text").textContent = textFor({ Accepted: accepted, Rejected: rejected, "Not decided": left });
}
