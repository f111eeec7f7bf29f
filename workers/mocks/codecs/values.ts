// Looks through superjson and devalue, so that a change sees plain JSON and cannot corrupt them.
import { isRecord } from "../../../src/shared/is-record.js";
import { editFields, editItems, editJson, parseJson } from "./codec.js";
import { devalue } from "./devalue.js";
import { superjson } from "./superjson.js";

type Edit = (value: unknown) => unknown;

/** SvelteKit's envelopes: a page's nodes, one of them, a streamed promise, and a remote function's result. */
function isSvelteKit(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const { type, nodes, uses, id, data, result } = value;
  const isPage = type === "data" && (Array.isArray(nodes) || isRecord(uses));
  return (
    isPage ||
    (type === "chunk" && typeof id === "number" && Array.isArray(data)) ||
    (type === "result" && typeof (result ?? data) === "string")
  );
}

export function editValue(packed: unknown, edit: Edit): unknown {
  if (typeof packed === "string" && packed.startsWith("[") && devalue.open(parseJson(packed)))
    return editJson(packed, (table) => editValue(table, edit));
  if (isSvelteKit(packed)) {
    return editFields(packed, (child, key) => {
      if (key === "nodes" && Array.isArray(child))
        return editItems(child, (node) => (isSvelteKit(node) ? editValue(node, edit) : node));
      const table = typeof child === "string" ? parseJson(child) : child;
      return (key === "data" || key === "result") && devalue.open(table) ? (editValue(child, edit) ?? child) : child;
    });
  }
  const opened = superjson.open(packed) ?? devalue.open(packed);
  if (!opened) return edit(packed);
  const edited = edit(opened.value);
  return edited === opened.value ? packed : edited === undefined ? undefined : opened.close(edited);
}

/** Packs a value as a client packed its own input, since it expects its answers in the same way. */
export function packLike(input: unknown, value: unknown): unknown {
  if (superjson.open(input)) return superjson.pack(value);
  // A table of one entry, or a constant such as -1 for undefined.
  const table = typeof input === "string" ? parseJson(input) : undefined;
  if (table === -1 || Array.isArray(table)) return JSON.stringify(devalue.pack(value));
  return devalue.open(input) ? devalue.pack(value) : value;
}
