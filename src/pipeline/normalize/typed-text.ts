// Takes what was typed out of a cell's raw result, before any text is cut short or scrubbed in part.
import type { CapturedCell } from "../../protocol/jobs.js";
import { passwordHider, type Hide } from "../../report/passwords.js";
import { packTexts, unpackTexts } from "../../report/picture-texts.js";
import { isRecord } from "../../shared/is-record.js";

/** A shorter value of an ordinary field, such as "1" or "Ada", is in a message by chance. */
const LEAST_VALUE_LENGTH = 6;
/** Statecraft's own names, paths and digests. A password such as "test" must leave them whole. */
const OWN_KEY = /^(check|code|status|state|method|file|path|\w+Path|environment|digests|picture|content|wording)$/;

function hideIn<T>(value: T, hide: Hide): T {
  if (typeof value === "string") return hide(value) as T;
  if (Array.isArray(value)) return value.map((each: unknown) => hideIn(each, hide)) as T;
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, OWN_KEY.test(key) ? each : hideIn(each, hide)]),
  ) as T;
}

function hideInTexts(packed: string, hide: Hide): string {
  return packTexts(unpackTexts(packed).map(([wording, ...place]) => [hide(wording), ...place]));
}

/** A password is hidden everywhere. Another field's value is hidden in errors, and stays where the picture shows it. */
export function withoutTypedText(captured: CapturedCell): CapturedCell {
  const { cell, result } = captured;
  const { url, failures, warnings, diagnostics, output, passwords = [] } = result;
  const values = cell.steps.flatMap(({ fill, value }) =>
    fill && typeof value === "string" && value.length >= LEAST_VALUE_LENGTH ? value : [],
  );
  const errors = hideIn({ failures, warnings, diagnostics }, passwordHider([...passwords, ...values]));
  if (passwords.length === 0) return { ...captured, result: { ...result, ...errors } };
  const hide = passwordHider(passwords);
  return {
    ...captured,
    cell: {
      ...cell,
      steps: hideIn(cell.steps, hide),
      mocks: cell.mocks.map((mock) => ({ ...mock, url: hideIn(mock.url, hide) })),
    },
    result: {
      ...result,
      ...errors,
      url: hide(url),
      output: output && {
        ...hideIn({ ...output, texts: undefined, baselineTexts: undefined }, hide),
        baselineTexts: output.baselineTexts && hideInTexts(output.baselineTexts, hide),
        texts: output.texts && hideInTexts(output.texts, hide),
      },
    },
  };
}
