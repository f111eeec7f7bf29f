import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

export const EXAMPLE_FOLDER = fileURLToPath(new URL("../example", import.meta.url));

export interface RunningApp {
  url: string;
  stop(): Promise<void>;
}

/** Starts the built example on a free loopback port. */
export async function startExample(): Promise<RunningApp> {
  const server = spawn(process.execPath, ["node_modules/next/dist/bin/next", "start", "-H", "127.0.0.1", "-p", "0"], {
    cwd: EXAMPLE_FOLDER,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  process.once("exit", () => server.kill());
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.on("data", (chunk: Buffer) => {
      output += stripVTControlCharacters(chunk.toString());
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output);
      if (address && output.includes("Ready")) resolve(address[0]);
    });
    server.once("exit", () => reject(new Error(`The example did not start:\n${output}`)));
  });
  await fetch(`${url}/dashboard`);
  const stop = async (): Promise<void> => {
    server.kill("SIGKILL");
    await exited;
  };
  return { url, stop };
}
