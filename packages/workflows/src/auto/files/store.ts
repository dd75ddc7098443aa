import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { CoachError } from "@skills-coach/core";
import { decode, replaceFile } from "@skills-coach/skill-files";
import type { Repository } from "../git/repository.js";

/** All that the loops write in the maintainer's checkout. */
export const places = {
  improvementState: "logs/.skill_improvement_state.json",
  generationState: "logs/.skill_generation_state.json",
  backlog: "logs/.skill_generation_backlog.yaml",
  improvementLog: "reports/skill-improvement-log",
  generationLog: "reports/skill-generation-log",
};

export type Checkout = Pick<Repository, "root" | "gitDir">;

export function readStored({ root }: Checkout, path: string): string {
  const file = join(root, path);
  return existsSync(file) ? decode(readFileSync(file)) : "";
}

/** Keeps our files out of `git status` and `git add`, without a change to a file that is committed. */
function hideFromGit({ gitDir }: Checkout): void {
  const file = join(gitDir, "info/exclude");
  const lines = existsSync(file) ? readFileSync(file, "utf8").split(/\r?\n/) : [];
  // The star covers the temporary file that a kill may leave.
  const missing = Object.values(places)
    .map((path) => `/${path}*`)
    .filter((line) => !lines.includes(line));
  if (missing.length === 0) return;
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `\n# skills-coach auto\n${missing.join("\n")}\n`);
}

/** A reader, or the run after a power cut, finds the old text or the new, and never a part. */
export function writeStored(checkout: Checkout, path: string, text: string): void {
  hideFromGit(checkout);
  const named = join(checkout.root, path);
  const file = existsSync(named) ? realpathSync(named) : named;
  mkdirSync(dirname(file), { recursive: true });
  // The backlog quotes private sessions.
  replaceFile(file, text, { flush: true, mode: 0o600 });
}

export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Adds to today's summary, and gives its path. */
export function addToSummary(checkout: Checkout, folder: string, kind: "summary" | "daily", entry: string) {
  const path = `${folder}/${today()}_${kind}.md`;
  writeStored(checkout, path, `${readStored(checkout, path) || `# ${today()}\n`}\n${entry}`);
  return join(checkout.root, path);
}

/** A file with no version is from the Python scripts that these commands replace. */
export function checkVersion(content: unknown, file: string): void {
  if (Number(Object(content).version) > 1)
    throw new CoachError("input", `${file} was written by a newer Skills Coach. Upgrade to read it.`);
}
