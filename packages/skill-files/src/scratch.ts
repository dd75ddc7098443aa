import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  realpathSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";

/** Containers may share a temporary folder, and a process id means something only within one of them. */
function prefixHere(): string {
  const namespace = existsSync("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid") : "";
  return `skills-coach-${createHash("sha256")
    .update(hostname() + namespace)
    .digest("hex")
    .slice(0, 4)}`;
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}

/** A temporary folder. Unless it is to be `kept`, its name says whose it is, so that it goes even after a kill. */
export function makeScratch({ kept = false } = {}): string {
  const prefix = kept ? "skills-coach-kept" : `${prefixHere()}-${process.pid}`;
  return realpathSync(mkdtempSync(join(tmpdir(), `${prefix}-`)));
}

/** A command may have taken away the permissions that removing its folders needs. */
export function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(join(folder, entry.name));
  }
}

export async function removeScratch(folder: string): Promise<void> {
  unlock(folder);
  await rm(folder, { recursive: true, force: true });
}

/** Removes the temporary folders of this user's processes that have ended. */
export async function sweepScratch(): Promise<void> {
  const pattern = new RegExp(`^${prefixHere()}-(\\d+)-\\w{6}$`);
  for (const name of readdirSync(tmpdir())) {
    const pid = Number(pattern.exec(name)?.[1]);
    if (!pid || isAlive(pid)) continue;
    const folder = join(tmpdir(), name);
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    // Another run may be removing it too.
    if (stats?.isDirectory() && stats.uid === process.getuid?.()) await removeScratch(folder).catch(() => {});
  }
}
