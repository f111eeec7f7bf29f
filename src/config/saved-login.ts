// The session that `statecraft login` saves for an origin. It lies in the user's home, away from any project.
import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { outputError } from "../shared/errors.js";
import { PRIVATE_FILE, PRIVATE_FOLDER, renameWithRetries } from "../shared/files.js";
import { formatStorageState, type AuthState } from "./storage-state.js";

export function savedLoginFile(url: string): string {
  const { protocol, host } = new URL(url);
  const name = `${protocol.slice(0, -1)}_${host.replace(/[^a-z\d.-]/g, "_")}.json`;
  return path.join(homedir(), ".cache", "statecraft", "sessions", name);
}

export async function saveLogin(url: string, state: AuthState): Promise<string> {
  const file = savedLoginFile(url);
  const draft = `${file}.${randomUUID()}`;
  try {
    await fs.mkdir(path.dirname(file), PRIVATE_FOLDER);
    // A home folder may be a repository.
    await fs.writeFile(path.join(path.dirname(file), ".gitignore"), "*\n");
    await fs.writeFile(draft, formatStorageState(state), PRIVATE_FILE);
    await renameWithRetries(draft, file);
  } catch (error) {
    await fs.rm(draft, { force: true }).catch(() => {});
    throw outputError(file, error);
  }
  return file;
}
