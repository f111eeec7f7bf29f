// The Model Context Protocol, over a pair of streams. The build bundles its library, whose package is 19 MB.
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { McpServer, type CallToolResult, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import type { ScanOptions, ScanProgress } from "../pipeline/input/options.js";
import { toStatecraftError } from "../shared/errors.js";
import { ownVersion } from "../shared/version.js";
import { describeError, NOTICE } from "./answers.js";
import { TOOLS, type Tool } from "./tools.js";
import { Workbench, type Reply } from "./workbench.js";

const INSTRUCTIONS = `After you change a web app's interface, call scan, read each new cause with cause, fix it, and call verify. Call look to see one page. ${NOTICE}`;
/** A client may give up on a call that says nothing, as one does while it starts the app or finds its routes. */
const PROGRESS_EVERY_MS = 1000;

/** Gives the listener for a scan's cells, and a function to stop. */
function reportProgress({ mcpReq }: ServerContext): [(progress: ScanProgress) => void, () => void] {
  const progressToken = mcpReq._meta?.progressToken;
  let cells: ScanProgress | undefined;
  let progress = 0;
  function send(): void {
    // The protocol wants each to be larger than the last.
    progress = Math.max(progress + 0.001, cells?.completed ?? 0);
    const message = cells ? `${cells.completed} of ${cells.total} cells` : "Working";
    const total = cells && cells.total >= progress ? cells.total : undefined;
    if (progressToken !== undefined)
      mcpReq
        .notify({ method: "notifications/progress", params: { progressToken, progress, total, message } })
        .catch(() => {});
  }
  const timer = setInterval(send, PROGRESS_EVERY_MS);
  return [(latest) => ((cells = latest), latest.completed === 0 ? send() : undefined), () => clearInterval(timer)];
}

function toResult([answer, image]: Reply, isError = false): CallToolResult {
  const text = JSON.stringify({ ...answer, notice: NOTICE });
  return { content: [{ type: "text", text }, ...(image ? [image] : [])], ...(isError && { isError }) };
}

async function answer(
  bench: Workbench,
  { run }: Tool,
  input: unknown,
  context: ServerContext,
): Promise<CallToolResult> {
  const { signal } = context.mcpReq;
  const [onProgress, stop] = reportProgress(context);
  try {
    return toResult(await bench.inTurn(() => run(bench, input as never, { signal, onProgress }), signal));
  } catch (error) {
    return toResult([describeError(toStatecraftError(error))], true);
  } finally {
    stop();
  }
}

function createServer(bench: Workbench): McpServer {
  const server = new McpServer({ name: "statecraft", version: ownVersion() }, { instructions: INSTRUCTIONS });
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { description, input } = tool;
    const settings = { description, inputSchema: toStandardJsonSchema(input), annotations: { destructiveHint: false } };
    server.registerTool(name, settings, (given, context) => answer(bench, tool, given, context));
  }
  return server;
}

/** Ends when the client goes or the signal aborts, with every process that it has started. */
export async function serveMcp(
  options: ScanOptions & { cwd: string },
  input: Readable,
  output: Writable,
  signal: AbortSignal,
): Promise<void> {
  const bench = new Workbench(options);
  const connection = serveStdio(() => createServer(bench), { transport: new StdioServerTransport(input, output) });
  try {
    await once(input, "end", { signal });
  } finally {
    await connection.close().finally(() => bench.close());
  }
}
