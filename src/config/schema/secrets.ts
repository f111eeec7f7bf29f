import * as v from "valibot";
import { redactSecrets } from "../../report/redact.js";

/** Keys under which a config keeps passwords and tokens. */
const PRIVATE_KEY =
  /^(headers|env|cookies|localStorage|context|auth|roles|value|webServer|command|args|json|body)$|pass|secret|token/i;

/** A problem with such a value says where it is and what was expected, and does not repeat it. */
export function withoutSecrets(issues: v.BaseIssue<unknown>[]): v.BaseIssue<unknown>[] {
  return issues.map((issue) => {
    const keys = (issue.path ?? []).map(({ key }) => String(key));
    const isValue = ["string", "number"].includes(typeof issue.input) && !/^(port|timeout)$/.test(keys.at(-1) ?? "");
    const isPrivate = isValue && keys.some((key) => PRIVATE_KEY.test(key));
    const message = isPrivate
      ? issue.message.replace(/, found .*/s, `, found a ${typeof issue.input} that is not shown here.`)
      : issue.message;
    return { ...issue, message: message.replace(/(?<=, found ).*/s, redactSecrets) };
  });
}
