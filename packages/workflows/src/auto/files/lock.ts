import { randomUUID } from "node:crypto";
import { closeSync, constants, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { CoachError } from "@skills-coach/core";
import type { Repository } from "../git/repository.js";

// A claim is a named pipe that its holder keeps open. The kernel closes it however the process ends, so no
// process id or clock is trusted. Each claim has a name of its own, so removing a dead one can't hit a live one.

export type Place = Pick<Repository, "home" | "run">;

function isHeld(claim: string): boolean {
  try {
    closeSync(openSync(claim, constants.O_WRONLY | constants.O_NONBLOCK));
    return true;
  } catch (error) {
    if (!["ENXIO", "ENOENT"].includes(Object(error).code)) throw error;
    rmSync(claim, { force: true });
    return false;
  }
}

/** Gives the function that releases the lock, or null if another run still holds it after `patienceMs`. */
export async function takeLock({ home, run }: Place, name: string, patienceMs = 500) {
  const folder = join(home, "locks", name);
  const id = randomUUID();
  const [draft, claim] = [join(folder, `${id}.draft`), join(folder, `${id}.claim`)];
  mkdirSync(folder, { recursive: true });
  await run("mkfifo", [draft]);
  const pipe = openSync(draft, constants.O_RDONLY | constants.O_NONBLOCK);
  function release(): void {
    for (const path of [draft, claim]) rmSync(path, { force: true });
    closeSync(pipe);
  }

  const deadline = performance.now() + patienceMs;
  do {
    renameSync(draft, claim);
    const others = readdirSync(folder).filter((file) => file.endsWith(".claim") && !file.startsWith(id));
    if (!others.some((file) => isHeld(join(folder, file)))) return release;
    // Two that claim at once both step back, for different times.
    renameSync(claim, draft);
    await delay(10 + Math.random() * 60);
  } while (performance.now() < deadline);
  release();
  return null;
}

const turnMinutes = 15;

/** For a short step that the three loops must not take at the same time. */
export async function inTurn<T>(place: Place, name: string, work: () => T | Promise<T>): Promise<T> {
  const release = await takeLock(place, name, turnMinutes * 60_000);
  if (!release)
    throw new CoachError("outage", `Another run has held the ${name} lock for ${turnMinutes} minutes.`);
  try {
    return await work();
  } finally {
    release();
  }
}
