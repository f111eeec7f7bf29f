import fs from "node:fs/promises";
import path from "node:path";
import { createOutputFolder } from "../../output/output-folder.js";
import type { JobResult } from "../../protocol/jobs.js";
import type { LoginVisit } from "../../protocol/login.js";
import { LOGIN_PICTURE } from "../../report/output-paths.js";
import { passwordHider } from "../../report/passwords.js";
import { redactText } from "../../report/redact.js";
import { StatecraftError } from "../../shared/errors.js";
import { PRIVATE_FILE } from "../../shared/files.js";

async function keepPicture(cwd: string, picture: Uint8Array): Promise<string> {
  const file = path.join(cwd, LOGIN_PICTURE);
  await createOutputFolder(cwd);
  await fs.rm(file, { force: true });
  await fs.writeFile(file, picture, PRIVATE_FILE);
  return `\nPicture: ${LOGIN_PICTURE}`;
}

function hintFor({ credentials, url, isLoginPage }: LoginVisit, isRefused = false): string {
  if (!credentials) return "Run the scan with --headed to watch the login.";
  const byHand = `run \`statecraft login ${new URL(url).origin}\` and scan without a password.`;
  if (!isRefused)
    return `${isLoginPage ? "Name a module in auth.setup" : "Name the login's page in auth.path"}, or ${byHand}`;
  const hasSpace = [credentials.username, credentials.password].some((value) => value !== value?.trim());
  const space = hasSpace ? " One of them starts or ends with a space." : "";
  return `It was tried once. Check the name and the password.${space} For a second factor or a captcha, ${byHand}`;
}

export async function loginError(
  visit: LoginVisit,
  result: JobResult<"login">,
  cwd: string,
  asRole: string,
): Promise<StatecraftError> {
  const { output, failures, url, blockedWrites, passwords = [] } = result;
  const hide = passwordHider([...passwords, visit.credentials?.password ?? ""]);
  const reason = hide(failures[0]?.message ?? "");
  const message = visit.scenario
    ? `The login in ${visit.scenario.source} failed at ${hide(url)} : ${reason}`
    : `Could not sign in${asRole}. ${reason.replace("Error in the login: ", "")}`;
  const picture = output?.picture ? await keepPicture(cwd, output.picture).catch(() => "") : "";
  const hint =
    visit.otherSide && blockedWrites && !output?.isRefused
      ? `${hide(blockedWrites.join(" , "))} was kept from the other side. If the login needs that, add it to data.include.`
      : hintFor(visit, output?.isRefused);
  return new StatecraftError("AUTH_FAILED", redactText(message) + picture, visit.credentials ? hint : redactText(hint));
}
