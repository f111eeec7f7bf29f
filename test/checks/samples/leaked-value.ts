import { shadow } from "../parts.js";

export default {
  fires: [
    "Hello, undefined!",
    "Total: $NaN",
    "[object Object]",
    "Due Invalid Date",
    "Hi {{ user.name }}",
    '<input value="undefined">',
    shadow("NaN%"),
  ],
  quiet: [
    "<code>undefined</code> <pre>{{ name }}</pre>",
    "The result is undefined. That is undefined behaviour.",
    "NaNoWriMo with Nancy",
    "Hi <p hidden>NaN</p>",
    "Invalid date format",
  ],
};
