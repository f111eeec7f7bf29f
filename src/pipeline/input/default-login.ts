import { existsSync } from "node:fs";
import { savedLoginFile } from "../../config/saved-login.js";
import type { Login } from "../../config/schema/auth.js";

/** The config's own login, or else the environment's name and password, or else the session saved for the origin. */
export function defaultLogin(given: Login | undefined, baseURL: string): Login | undefined {
  const { STATECRAFT_USERNAME: username, STATECRAFT_PASSWORD: password } = process.env;
  if (given?.setup ?? given?.storageState) return given;
  if (given ?? (username || password)) return { username, password, ...given };
  const saved = savedLoginFile(baseURL);
  return existsSync(saved) ? { storageState: saved } : undefined;
}
