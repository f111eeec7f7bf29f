// Tells the app's own errors from known noise, and from errors that Statecraft caused.
import type { Theme } from "../../src/config/schema/themes.js";
import type { Visit } from "../../src/protocol/visit.js";
import { attributesOf, classesOf } from "../common/theme-marks.js";

/** A text matches where it appears, and `*` in it stands for anything. */
export function noiseMatcher(patterns: Visit["ignore"]): (text: string) => boolean {
  function matches(text: string, pattern: string | RegExp): boolean {
    if (typeof pattern !== "string") return text.search(pattern) >= 0;
    let position = 0;
    return pattern.split("*").every((part) => {
      const found = text.indexOf(part, position);
      position = found + part.length;
      return found >= 0;
    });
  }
  return (text) => patterns.some((pattern) => matches(text, pattern));
}

/** React repeats in the browser an error that the server's render threw, also where an error boundary shows it well. */
export function isServerErrorEcho(text: string): boolean {
  return /Minified React error #(419|441)\b|error occurred in the Server Components render|Switched to client rendering because the server rendering errored|server could not finish this Suspense boundary/.test(
    text,
  );
}

function withoutClasses(value: string, ours: string[]): string {
  return value
    .split(/\s+/)
    .filter((name) => name && !ours.includes(name))
    .join(" ");
}

/** Whether React complains only of the attributes and classes that the theme or the mode put on <html>. */
export function isOurHydrationWarning(text: string, theme: Theme, modeAttributes: string[] = []): boolean {
  const classes = classesOf(theme);
  const attributes = [...Object.keys(attributesOf(theme)), ...modeAttributes];
  const isSameButForOurs = (a: string, b: string): boolean => withoutClasses(a, classes) === withoutClasses(b, classes);

  // React 18
  const extra = /Extra attributes from the server: (?:%s)*\s*([\w:,. -]+)/.exec(text)?.[1];
  if (extra)
    return extra
      .trim()
      .split(/[, ]+/)
      .every((name) => attributes.includes(name) || (name === "class" && classes.length > 0));
  const [, name, server = "", client = ""] =
    /did not match\. Server: %s Client: %s\S* (\S+) "(.*?)" "(.*?)"/.exec(text) ?? [];
  if (name) return attributes.includes(name) || (name === "className" && isSameButForOurs(server, client));

  // React 19 prints a diff, in which "-" is the DOM as found and "+" is what it would render.
  if (!text.includes("some attributes of the server rendered HTML didn't match")) return false;
  const changes = [...text.matchAll(/^([+-]) {2,}(\S.*)$/gm)].map(([, side, line = ""]) => ({
    side,
    name: line.split("=")[0] ?? "",
    value: /="(.*)"/.exec(line)?.[1] ?? "",
  }));
  const classesOn = (side: string): string =>
    changes
      .filter((change) => change.side === side && /^class(Name)?$/.test(change.name))
      .map((change) => change.value)
      .join(" ");
  const isOurs = (change: { name: string }): boolean =>
    attributes.includes(change.name) || /^class(Name)?$/.test(change.name);
  return changes.length > 0 && changes.every(isOurs) && isSameButForOurs(classesOn("-"), classesOn("+"));
}
