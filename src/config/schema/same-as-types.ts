// Compiles only while the hand-written public types and the schemas accept the same input.
import type * as v from "valibot";
import type { StatecraftConfig, StatecraftStorybookConfig } from "../types/config.js";
import type { StatecraftScenario } from "../types/scenario.js";
import type { configSchema, storybookConfigSchema } from "./config.js";
import type { scenarioSchema } from "./scenario.js";

/** Makes every key required, at any depth. Two types can be assigned to each other although one lacks an optional key. */
type Shape<T> = T extends RegExp | ((...args: never[]) => unknown)
  ? T
  : T extends readonly (infer Item)[]
    ? { item: Shape<Item>; isMutable: T extends unknown[] ? true : false }
    : T extends object
      ? { [Key in keyof T]-?: { value: Shape<T[Key]>; isRequired: T extends Record<Key, unknown> ? true : false } }
      : T;

type Fits<Narrow extends Wide, Wide> = Narrow;

type ConfigInput = Shape<v.InferInput<typeof configSchema>>;
type StorybookInput = Shape<v.InferInput<typeof storybookConfigSchema>>;
type ScenarioInput = Shape<v.InferInput<typeof scenarioSchema>>;

export type Proofs = [
  Fits<Shape<StatecraftConfig>, ConfigInput>,
  Fits<ConfigInput, Shape<StatecraftConfig>>,
  Fits<Shape<StatecraftStorybookConfig>, StorybookInput>,
  Fits<StorybookInput, Shape<StatecraftStorybookConfig>>,
  Fits<Shape<StatecraftScenario>, ScenarioInput>,
  Fits<ScenarioInput, Shape<StatecraftScenario>>,
];
