import * as v from "valibot";
import { LIMITS } from "../../shared/limits.js";
import { closedObject, expected } from "../../shared/schema-problems.js";
import { textSchema } from "./fields.js";

const ACTIONS = ["click", "fill", "select", "check", "press", "hover", "focus", "scroll", "waitFor"] as const;

export type Action = (typeof ACTIONS)[number];

const selectorSchema = v.optional(textSchema);
const fields = closedObject({
  ...(Object.fromEntries(ACTIONS.map((action) => [action, selectorSchema])) as Record<Action, typeof selectorSchema>),
  value: v.optional(v.union([v.string(), v.array(v.string()) as v.GenericSchema<readonly string[]>, v.boolean()])),
});

/** One thing that a user does to a page. */
export type UserStep = v.InferOutput<typeof fields>;

function actionsOf(step: UserStep): Action[] {
  return ACTIONS.filter((action) => step[action] !== undefined);
}

export function actionOf(step: UserStep): { action: Action; target: string } {
  const [action = "click"] = actionsOf(step);
  return { action, target: step[action] ?? "" };
}

/** Without what it types, which may be a password. */
export function describeStep(step: UserStep): string {
  const { action, target } = actionOf(step);
  return action === "press" && step.value ? `press ${String(step.value)} in ${target}` : `${action} ${target}`;
}

const VALUES: Partial<Record<Action, { kinds: string[]; wanted: string }>> = {
  fill: { kinds: ["string"], wanted: "the text to type as its value" },
  select: { kinds: ["string", "object"], wanted: "an option or a list of options as its value" },
  check: { kinds: ["undefined", "boolean"], wanted: "true, false or nothing as its value" },
  press: { kinds: ["undefined", "string"], wanted: "a key or nothing as its value" },
};

const stepSchema = v.pipe(
  fields,
  v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed) return;
    const [action, ...others] = actionsOf(dataset.value);
    if (!action || others.length > 0) {
      const found = actionsOf(dataset.value).join(" and ") || "none";
      return addIssue({ message: `expected one action (${ACTIONS.join(", ")}), found ${found}.` });
    }
    const { kinds, wanted } = VALUES[action] ?? { kinds: ["undefined"], wanted: "no value" };
    if (!kinds.includes(typeof dataset.value.value)) addIssue({ message: `${action} takes ${wanted}.` });
  }),
);

export const stepsSchema = v.pipe(
  v.array(stepSchema),
  v.maxLength(LIMITS.steps, expected(`at most ${LIMITS.steps} steps`)),
) as v.GenericSchema<readonly UserStep[], UserStep[]>;
