import { openReport } from "../output/open-report.js";
import { plain, tell } from "./terminal.js";

export async function openCommand(): Promise<number> {
  tell(`Opened ${plain(await openReport())}`);
  return 0;
}
