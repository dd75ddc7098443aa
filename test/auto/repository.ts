import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempFolder } from "@skills-coach/testkit";
import { loadConfig } from "@skills-coach/workflows";
import { onTestFinished, test } from "vitest";
import { cli, root } from "../run-cli.js";
import { githubStandIn, repoUrl } from "./github-stand-in.mjs";

export const PATH = `${join(root, ".tools/github/bin")}:${process.env.PATH}`;

export function locate(program) {
  return spawnSync("sh", ["-c", `command -v ${program}`], { env: { PATH }, encoding: "utf8" }).stdout.trim();
}

export const has = (program) => Boolean(process.env.CI || locate(program));
export const ghTest = test.runIf(has("gh"));

export const steps = `1. Read the ticket, and note the product, the version and what the customer tried.
2. Choose a priority: an outage or lost data is P1, a broken feature P2, and a question P3.
3. Name the team that owns the component, and quote the sentence that decided the priority.
4. When details are missing, ask for logs, screenshots and the exact steps before guessing.
5. Keep the reply under eighty words, thank the reporter, and promise no date.`;

export function skill(name, more = "") {
  const description = `Sorts ${name} support tickets by priority and team. Use when asked to triage a ${name} ticket.`;
  return {
    [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n\n${steps}\n\n${more}\n`,
  };
}

/** Its link has the wrong letter case, which a rule repairs. */
export function repairable(name) {
  return {
    ...skill(name, "The teams are in [the list](references/Teams.md)."),
    [`skills/${name}/references/teams.md`]: "Billing owns invoices. Platform owns logins.\n",
  };
}

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
}

/** A bare remote, its stand-in for GitHub, and the checkout of a maintainer who is in the middle of some work. */
export async function skillRepository(files) {
  const top = tempFolder();
  const [home, bare, dir] = ["home", "remote.git", "my skills"].map((name) => join(top, name));
  writeFiles(home, {
    ".gitconfig": `[user]\nname = Maintainer\nemail = maintainer@example.com\n[url "${bare}"]\ninsteadOf = ${repoUrl}.git\n`,
  });
  const base = { PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const gitIn =
    (cwd) =>
    (...args) =>
      execFileSync("git", args, { cwd, env: base, encoding: "utf8", stdio: "pipe" }).trimEnd();
  const [git, remote] = [gitIn(dir), gitIn(bare)];

  writeFiles(dir, { "README.md": "Skills\n", "NOTES.md": "Notes\n", ...files });
  gitIn(top)("init", "--bare", "--initial-branch=main", bare);
  git("init", "--initial-branch=main");
  appendFileSync(
    join(dir, ".git/config"),
    `[remote "origin"]\nurl = ${repoUrl}.git\nfetch = +refs/heads/*:refs/remotes/origin/*\n[remote "upstream"]\nurl = http://github.localhost/elsewhere/skills.git\n`,
  );
  git("add", "--all", "--force");
  git("commit", "-m", "Start");
  git("push", "origin", "main");
  git("switch", "--create", "draft");
  writeFiles(dir, { "NOTES.md": "Stashed\n" });
  git("stash");
  writeFiles(dir, { "README.md": "Staged\n" });
  git("add", "README.md");
  const [first] = Object.keys(files);
  writeFiles(dir, {
    "README.md": "Staged, then edited\n",
    "untracked.txt": "Mine\n",
    [first]: "Half rewritten\n",
  });

  const github = await githubStandIn(bare);
  onTestFinished(github.stop);
  const env = { ...base, ...github.env };
  const read = (path) => (existsSync(join(dir, path)) ? readFileSync(join(dir, path), "utf8") : undefined);
  return {
    ...{ top, dir, bare, home, git, remote, github, env, read },
    branches: () => remote("for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n"),
    worktrees: () => git("worktree", "list", "--porcelain").match(/^worktree /gm).length,
    /** All that is the maintainer's. */
    work: () => ({
      head: read(".git/HEAD"),
      config: read(".git/config"),
      index: readFileSync(join(dir, ".git/index")).toString("base64"),
      refs: git("for-each-ref", "refs/heads", "refs/tags", "refs/stash", "refs/remotes/origin/main"),
      stashes: read(".git/logs/refs/stash"),
      status: git("--no-optional-locks", "status", "--porcelain", "--untracked-files=all"),
      files: git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        .split("\0")
        .filter(Boolean)
        .map(read),
    }),
    /** Every file of the checkout and its git folder. */
    everything: () =>
      readdirSync(dir, { recursive: true, withFileTypes: true }).map((entry) => {
        const path = join(entry.parentPath, entry.name);
        return [path, entry.isFile() && readFileSync(path, "base64")];
      }),
    options: (overrides = {}, more = {}) => ({
      repo: dir,
      config: loadConfig({ overrides }),
      env: { ...more, ...env },
    }),
    auto: (args, more = {}) => cli(top, ["auto", ...args, "--repo", dir], { ...env, ...more }),
  };
}
