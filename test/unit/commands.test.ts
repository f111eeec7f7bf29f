import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { commandHint, quoteArgument, rerunCommand, storableURL } from "../../src/report/commands.js";
import { POSIX_ONLY } from "../support/project.js";
import { fc } from "../support/properties.js";

const commandFor = (url, typed?) => rerunCommand({ args: [storableURL(url)] } as any, undefined, typed);

test("a command holds the address, or says that it must be filled in, and never a redacted one", () => {
  assert.equal(commandFor("http://h/a"), "npx statecraft-ui scan http://h/a --failed");
  assert.equal(commandFor("http://h/?tab=a", "http://h/?tab=a"), 'npx statecraft-ui scan "http://h/?tab=a" --failed');
  const hidden = ["http://h/?token=abc", "http://h/?q=Zq9secret", "http://me:pw@h/", "http://h/a;jsessionid=1"];
  for (const command of [...hidden.map((url) => commandFor(url, url)), commandFor("http://h/?tab=a")]) {
    assert.equal(command, "npx statecraft-ui scan <url> --failed");
    assert.match(commandHint(command)!, /in place of <url>/);
  }
});

test("on Windows, arguments are quoted as cmd.exe reads them", () => {
  const quoted = ["http://h/#!/a%20b", "my $app/é.ts", "%PATH%.ts"].map((arg) => quoteArgument(arg, "win32"));
  assert.deepEqual(quoted, ['"http://h/#!/a%20b"', '"my $app/é.ts"', '""^%"PATH%.ts"']);
  assert.equal(quoteArgument("my app\\", "win32"), '"my app\\\\"');
});

test("a POSIX shell gives back any argument as it was", POSIX_ONLY, () => {
  const args = fc.sample(fc.string({ minLength: 1 }), 200);
  const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${args.map((arg) => quoteArgument(arg)).join(" ")}`]);
  assert.deepEqual(String(printed).split("\n").slice(0, -1), args);
});
