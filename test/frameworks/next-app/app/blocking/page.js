export { Orders as default } from "../../orders.js";
