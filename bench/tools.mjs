import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const root = join(import.meta.dirname, "..");
export const cliPath = join(root, "apps/cli/dist/main.cjs");

/** Installs npm packages under .tools once, and returns their node_modules. */
export function npmTools(name, packages) {
  const dir = join(root, ".tools", name);
  if (!existsSync(join(dir, "node_modules"))) {
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, "package.json"), "{}");
    execFileSync("npm", ["install", "--no-audit", "--no-fund", "--loglevel", "error", ...packages], {
      cwd: dir,
      stdio: "inherit",
    });
  }
  return join(dir, "node_modules");
}

/** Installs Python packages under .tools once, and returns the folder of their programs. */
export function pythonTools(name, packages) {
  const dir = join(root, ".tools", name);
  if (!existsSync(dir)) {
    // GEPA has no release for a later Python than this.
    const version = readFileSync(join(root, "bench/.python-version"), "utf8").trim();
    execFileSync(`python${version}`, ["-m", "venv", dir], { cwd: import.meta.dirname });
    execFileSync(join(dir, "bin/pip"), ["install", "-q", ...packages], { stdio: "inherit" });
  }
  return join(dir, "bin");
}

/** Fetches one commit of a GitHub repository into a folder under .tools once, and returns where it is. */
export function checkOut(folder, repository, commit) {
  const dir = join(root, ".tools", folder, repository.replace("/", "+"));
  const git = (...args) => execFileSync("git", args, { cwd: dir, stdio: "inherit" });
  if (!existsSync(join(dir, ".git/index"))) {
    mkdirSync(dir, { recursive: true });
    git("init", "-q");
    git("fetch", "-q", "--depth", "1", `https://github.com/${repository}`, commit);
    git("checkout", "-q", "FETCH_HEAD");
  }
  return dir;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Keeps a slow result in .tools/results. Remove that folder to measure again. */
export async function remembered(name, measure) {
  const file = join(root, ".tools/results", `${name.replace(/\W+/g, "-")}.json`);
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(await measure()));
  }
  return JSON.parse(readFileSync(file, "utf8"));
}
