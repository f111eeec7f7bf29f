import { runCell } from "./run-cell.js";
import { catchStrays } from "./strays.js";

catchStrays();

// What a scenario prints must never mix with a report on stdout.
process.stdout.write = process.stderr.write.bind(process.stderr);

export default runCell;
