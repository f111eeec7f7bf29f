// Server-sent events and lines of JSON. A WebSocket's message is one such line.
import { editJson } from "./codec.js";

type Edit = (value: unknown) => unknown;

const EVENT_END = /(?<=\r\n\r\n|\n\n|\r\r)/;
const LINE_END = /\r\n|\n|\r/;

export interface ServerEvent {
  type: string;
  data: string;
  lastEventId?: string;
}

export function isEventStream(text: string): boolean {
  return /^\s*(:|(data|event|id|retry):)/.test(text);
}

function fieldOf(lines: string[], name: string): string[] {
  return lines.flatMap((line) => (line.startsWith(`${name}:`) ? line.slice(name.length + 1).replace(/^ /, "") : []));
}

export function parseEvents(text: string): ServerEvent[] {
  return text.split(EVENT_END).flatMap((block) => {
    const lines = block.split(LINE_END);
    const data = fieldOf(lines, "data");
    const [type = "message", lastEventId] = ["event", "id"].map((name) => fieldOf(lines, name).at(-1));
    return data.length > 0 ? { type, data: data.join("\n"), ...(lastEventId && { lastEventId }) } : [];
  });
}

export function editEvents(text: string, edit: Edit): string {
  const blocks = text.split(EVENT_END).map((block) => {
    const lines = block.split(LINE_END);
    const data = fieldOf(lines, "data").join("\n");
    const edited = editJson(data, edit);
    if (edited === data) return block;
    const others = lines.filter((line) => line && !line.startsWith("data:"));
    return edited === undefined ? "" : `${[...others, `data: ${edited}`].join("\n")}\n\n`;
  });
  return blocks.join("");
}

export function editLines(text: string, edit: Edit): string {
  const lines = text.split(/(?<=\n)/).map((line) => {
    const edited = editJson(line, edit);
    return edited === line ? line : edited === undefined ? "" : `${edited}\n`;
  });
  return lines.join("");
}
