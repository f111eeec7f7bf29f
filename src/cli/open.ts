import { openReport } from "../output/open-report.js";
import { plain } from "../shared/plain-text.js";
import { tell } from "./terminal.js";

export async function openCommand(): Promise<number> {
  tell(`Opened ${plain(await openReport())}`);
  return 0;
}
