// The script of the page that `watch` serves before its first report.
import { followServer } from "./server.js";

followServer(() => {});
