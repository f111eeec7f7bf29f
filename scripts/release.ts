// Every decision of a release. It imports only Node's own modules, so that the job that may publish installs nothing.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";

interface ReleaseEvent {
  action?: string;
  release?: { tag_name: string; prerelease: boolean; draft: boolean };
}

interface Packument {
  "dist-tags"?: { latest?: string };
  versions?: Record<string, { dist: { integrity?: string } }>;
}

function output(command: string, ...args: string[]): string {
  return execFileSync(command, args, { encoding: "utf8" }).trim();
}

function insist(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

/** Negative when `a` is the earlier. A prerelease comes before its release. */
function compareVersions(a: string, b: string): number {
  const [first = "", second = ""] = [a, b].map((version) => version.split(/[-+]/)[0]);
  return first.localeCompare(second, "en", { numeric: true }) || Number(b.includes("-")) - Number(a.includes("-"));
}

function verify(): string {
  const { action, release } = JSON.parse(readFileSync(process.env.GITHUB_EVENT_PATH ?? "", "utf8")) as ReleaseEvent;
  const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
  insist(action === "published" && release && !release.draft, "Only a published GitHub Release is released.");
  insist(!release.prerelease && /^\d+\.\d+\.\d+$/.test(version), "A prerelease is not released.");
  const tag = release.tag_name;
  insist(tag === `v${version}`, `The tag ${JSON.stringify(tag)} does not match the package version: use v${version}.`);
  const commit = output("git", "rev-parse", `refs/tags/${tag}^{commit}`);
  const isExact = commit === process.env.GITHUB_SHA && commit === output("git", "rev-parse", "HEAD");
  insist(isExact, `The tag ${tag} is at ${commit}, which is not the commit being released.`);
  const isOnMain = spawnSync("git", ["merge-base", "--is-ancestor", commit, "refs/remotes/origin/main"]).status === 0;
  insist(isOnMain, `The commit of ${tag} is not on main.`);
  return `${tag} may be released.`;
}

async function readRegistry(name: string): Promise<Packument> {
  const registry = output("npm", "config", "get", "registry").replace(/\/?$/, "/");
  // `write=true` asks for the current document rather than a cached one.
  const response = await fetch(`${registry}${encodeURIComponent(name)}?write=true`, {
    signal: AbortSignal.timeout(30_000),
  });
  if (response.status === 404) return {};
  insist(response.ok, `The registry answered ${response.status}, so its state is unknown. Run the job again.`);
  return (await response.json()) as Packument;
}

async function publish(tarball: string, flags: string[]): Promise<string> {
  const manifest = output("tar", "-xzOf", tarball, "package/package.json");
  const { name, version } = JSON.parse(manifest) as { name: string; version: string };
  const integrity = `sha512-${createHash("sha512").update(readFileSync(tarball)).digest("base64")}`;
  const known = await readRegistry(name);
  const latest = known["dist-tags"]?.latest;
  const existing = known.versions?.[version];
  if (existing) {
    insist(
      existing.dist.integrity === integrity,
      `${name}@${version} is there with a different integrity. Release a new version.`,
    );
    insist(
      latest && compareVersions(latest, version) >= 0,
      `${name}@${version} is there, but latest is ${latest}. Correct the tag by hand.`,
    );
    return `${name}@${version} is already published.`;
  }
  insist(
    !latest || compareVersions(version, latest) > 0,
    `Publishing ${version} would move latest backwards from ${latest}.`,
  );
  execFileSync("npm", ["publish", tarball, "--tag", "latest", "--access", "public", "--ignore-scripts", ...flags], {
    stdio: "inherit",
  });
  return `Published ${name}@${version}.`;
}

const [command, tarball, ...flags] = process.argv.slice(2);
try {
  insist(
    command === "verify" || (command === "publish" && tarball),
    "Usage: release.ts verify | publish <tarball> [npm flags]",
  );
  console.log(tarball ? await publish(path.resolve(tarball), flags) : verify());
} catch (error) {
  console.error(`Release refused: ${(error as Error).message}`);
  process.exitCode = 1;
}
