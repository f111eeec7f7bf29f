// Each scan makes a folder whose name says who owns it, and holds the lock if no other such folder has a live owner.
// Nothing is ever taken over, so two scans that find the same dead owner cannot both win.
import fs from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StatecraftError } from "../shared/errors.js";
import { PRIVATE_FILE, removeFolder } from "../shared/files.js";
import { entryAt } from "../shared/real-paths.js";
import { announceOwner, describeOwner, HEARTBEAT_MS, isAlive, parseOwner, type Owner } from "./lock-owner.js";

const HELD = "held";
const MAX_TIES = 20;

export interface Lock {
  folder: string;
  /** The folders of scans that died. */
  abandoned: string[];
  release(): void;
}

interface Claim {
  folder: string;
  owner: Owner;
  isLive: boolean;
}

async function otherClaims(output: string, ownName: string): Promise<Claim[]> {
  const entries = await fs.readdir(output, { withFileTypes: true });
  const claims = entries.flatMap((entry) => {
    const owner = entry.isDirectory() && entry.name !== ownName && parseOwner(entry.name);
    return owner ? { folder: path.join(output, entry.name), owner } : [];
  });
  return Promise.all(claims.map(async (claim) => ({ ...claim, isLive: await isAlive(claim.owner, claim.folder) })));
}

async function claimUntilAlone(output: string, name: string): Promise<string[]> {
  const folder = path.join(output, name);
  for (let ties = 0; ; ties++) {
    await fs.mkdir(folder, { mode: 0o700 });
    const claims = await otherClaims(output, name);
    const rival = claims.find((claim) => claim.isLive);
    if (!rival) {
      await fs.writeFile(path.join(folder, HELD), "", PRIVATE_FILE);
      return claims.map((claim) => claim.folder);
    }
    await removeFolder(folder);
    if (ties === MAX_TIES || entryAt(path.join(rival.folder, HELD))) {
      const message = `Another scan is running in this folder: ${describeOwner(rival.owner)} holds ${rival.folder}.`;
      throw new StatecraftError("SCAN_LOCKED", message, "Wait for it to finish, or stop it.");
    }
    // Both came at the same moment, and both stepped back.
    await sleep(Math.random() * 100);
  }
}

export async function acquireLock(output: string): Promise<Lock> {
  const { name, stop } = await announceOwner();
  const folder = path.join(output, name);
  const heartbeat = setInterval(() => void fs.utimes(folder, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS);
  const release = (): void => {
    clearInterval(heartbeat);
    stop();
  };
  heartbeat.unref();
  try {
    return { folder, abandoned: await claimUntilAlone(output, name), release };
  } catch (error) {
    await removeFolder(folder).catch(() => {});
    release();
    throw error;
  }
}
