import { runCell } from "./lifecycle/execute-job.js";
import { catchStrays } from "./thread/escaped-errors.js";

catchStrays();

// What a scenario prints must never mix with a report on stdout.
process.stdout.write = process.stderr.write.bind(process.stderr);

export default runCell;
