// `{ json, meta }`, where `meta` lists by path the values that JSON cannot hold and those that are one object.
import { isRecord } from "../../../src/shared/is-record.js";
import type { Serializer } from "./serializer.js";

const META_KEYS = ["values", "referentialEqualities", "v"];

function stepsOf(path: string): string[] {
  return (path.match(/(?:\\.|[^.])+/g) ?? []).map((step) => step.replace(/\\(.)/g, "$1"));
}

function valueAt(root: unknown, path: string): unknown {
  return stepsOf(path).reduce<unknown>((value, step) => (value as Record<string, unknown> | null)?.[step], root);
}

/** A tree is a record of trees by path, or a type with the trees inside that value. */
function pruneTypes(tree: unknown, value: unknown): unknown {
  if (Array.isArray(tree)) return tree.length > 1 ? [tree[0], pruneTypes(tree[1], value)] : tree;
  const entries = Object.entries(tree ?? {}).flatMap(([path, child]) => {
    const inner = valueAt(value, path);
    return inner === undefined ? [] : [[path, pruneTypes(child, inner)]];
  });
  return Object.fromEntries(entries);
}

function pruneEqualities(equalities: unknown, json: unknown): unknown {
  const existing = (paths: unknown): string[] =>
    (paths as string[]).filter((path) => valueAt(json, path) !== undefined);
  if (Array.isArray(equalities)) return [existing(equalities[0]), pruneEqualities(equalities[1], json)];
  const entries = Object.entries(equalities ?? {}).filter(([path]) => valueAt(json, path) !== undefined);
  return Object.fromEntries(entries.map(([path, twins]) => [path, existing(twins)]));
}

export const superjson: Serializer = {
  open(packed) {
    if (!isRecord(packed) || !("json" in packed)) return undefined;
    const { json: value, meta = {}, ...others } = packed;
    if (Object.keys(others).length > 0 || !isRecord(meta)) return undefined;
    if (!Object.keys(meta).every((key) => META_KEYS.includes(key))) return undefined;
    const { values, referentialEqualities: equalities } = meta;
    return {
      value,
      close: (json) => ({
        json,
        meta: {
          ...meta,
          values: values && pruneTypes(values, json),
          referentialEqualities: equalities && pruneEqualities(equalities, json),
        },
      }),
    };
  },
  pack: (json) => ({ json }),
};
