import assert from "node:assert/strict";
import os from "node:os";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PNG } from "pngjs";
import { BIN } from "./project.js";

/** The built server in this project, driven by the official client. It starts in another folder, as under many clients. */
export async function connectMcp(t, site, args: string[] = [], env = {}, bin = BIN) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bin, "mcp", "--cwd", site.dir, ...args],
    cwd: os.tmpdir(),
    env: { ...(process.env as Record<string, string>), ...env },
    stderr: "ignore",
  });
  const client = new Client({ name: "test", version: "1.0.0" });
  const faults: Error[] = [];
  // oxlint-disable-next-line unicorn/prefer-add-event-listener
  client.onerror = (error) => void faults.push(error);
  await client.connect(transport);
  t.after(() => client.close());
  async function tryCall(name: string, input = {}, options = {}) {
    const { content, isError }: any = await client.callTool(
      { name, arguments: input },
      { timeout: 180_000, ...options },
    );
    const [{ text }, image] = content;
    return { isError, text, picture: image && PNG.sync.read(Buffer.from(image.data, "base64")) };
  }
  async function call(name: string, input = {}, options = {}) {
    const { isError, text, picture } = await tryCall(name, input, options);
    assert.ok(!isError, text);
    return { ...JSON.parse(text), text, image: picture };
  }
  return { client, pid: transport.pid!, faults, call, tryCall };
}
