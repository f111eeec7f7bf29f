import type { Page } from "playwright";
import { PASSWORD_MARK } from "../common/page-messages.js";
import { tellMainThread, type RunningJob } from "../thread/running-job.js";

/** Notes the passwords that are typed in the page. */
export function notePasswords(page: Page, { notes, task }: RunningJob): void {
  page.on("console", (message) => {
    if (!message.text().startsWith(PASSWORD_MARK)) return;
    const told = message.text().slice(PASSWORD_MARK.length);
    const password = told.slice(2);
    const passwords = (notes.passwords ??= []);
    // The starts of a password that is typed key by key are no secrets of their own.
    const start = told.startsWith("+") ? passwords.lastIndexOf(password.slice(0, -1)) : -1;
    passwords[start < 0 ? passwords.length : start] = password;
    tellMainThread({ kind: "passwords", id: task.id, passwords });
  });
}
