// Who keeps the marks: the server, which stores what is accepted, or else this browser.
import type { Decision, Mark, Marks, ServerState } from "../../../../src/report/review-state.js";

export type Keeper = (action: Decision["action"], ids: string[]) => Promise<Marks>;

type Step = [mark: Mark, ids: string[]];

export const sendToServer: Keeper = async (action, ids) => {
  const decision: Decision = { action, ids, pictures: document.body.dataset.pictures ?? "" };
  // With the page's own policy, some browsers would not name its origin.
  const request = { method: "POST", body: JSON.stringify(decision), referrerPolicy: "same-origin" as const };
  const response = await fetch("../decisions", request).catch(() => undefined);
  if (response?.ok) return (await response.json()) as ServerState;
  throw new Error((await response?.text()) || "The server did not answer, so nothing was stored.");
};

const KEY = `statecraft-marks ${document.body.dataset.scan}`;
let steps: Step[] = [];

export function marksInBrowser(): Marks {
  try {
    steps = JSON.parse(localStorage.getItem(KEY) ?? "[]") as Step[];
  } catch {
    // A sandboxed viewer has no storage. Then the marks last as long as the page.
  }
  const marks = Object.fromEntries(steps.flatMap(([mark, ids]) => ids.map((id) => [id, mark])));
  return { marks, notes: {}, settled: [], canUndo: steps.length > 0 };
}

export const keepInBrowser: Keeper = async (action, ids) => {
  const without = steps.map(([mark, own]): Step => [mark, own.filter((id) => !ids.includes(id))]);
  const others = without.filter(([, own]) => own.length > 0);
  if (action !== "undo") steps = [...others, [action, ids]];
  else steps = ids.length > 0 ? others : steps.slice(0, -1);
  try {
    localStorage.setItem(KEY, JSON.stringify(steps));
  } catch {
    // As above.
  }
  return marksInBrowser();
};
