import { chmodSync, existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { CoachError } from "@skills-coach/core";
import { isInside } from "@skills-coach/session-retro";
import { replaceFile } from "@skills-coach/skill-files";

/** Writes a file that only its owner can read. It takes the place of an old one whole, and follows no link. */
export function writePrivate(file: string, text: string): void {
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new CoachError("input", `${file} is a folder, a link or a device. Give the path of a file.`);
  }
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, text, { mode: 0o600, flag: "wx" });
}

export function writePrivateJson(file: string, value: unknown): void {
  writePrivate(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** The folder for a retrospective's files: `out`, or a fresh one outside the repository. */
export function openFolder(out: string | undefined, repo: string): string {
  if (out === undefined) {
    const parent = [tmpdir(), "/tmp", "/var/tmp"].find((path) => existsSync(path) && !isInside(repo, path));
    return mkdtempSync(join(parent ?? tmpdir(), "skills-coach-retro-"));
  }
  const folder = resolve(out);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const names = readdirSync(folder);
  // A folder with other things in it is not ours to lock.
  const isEarlierRun = names.includes("inventory.json") && names.includes("transcripts");
  const isPrivate = (statSync(folder).mode & 0o077) === 0 && !isInside(folder, repo);
  if (names.length > 0 && !isEarlierRun && !isPrivate) {
    throw new CoachError("input", `${out} holds other files. Give --out a new or empty folder.`);
  }
  chmodSync(folder, 0o700);
  if (isInside(repo, folder) && !names.includes(".gitignore"))
    writePrivate(join(folder, ".gitignore"), "*\n");
  return folder;
}
