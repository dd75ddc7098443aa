import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { CoachError, messageOf } from "@skills-coach/core";
import type { AutoOptions } from "../options.js";
import { type Call, programRunner, type RunProgram } from "./programs.js";

export interface Repository {
  /** The maintainer's checkout. */
  root: string;
  /** The git folder that all worktrees share. */
  gitDir: string;
  /** Where the locks, worktrees and runs are kept, out of every tool's sight. */
  home: string;
  remote: string;
  remotes: string[];
  run: RunProgram;
  git(args: readonly string[], call?: Call): Promise<string>;
}

/** Settings that suit a person's checkout, and would leave ours partial or start work that outlives the run. */
const turnedOff = [
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.fsmonitor=false",
  "submodule.recurse=false",
  "maintenance.auto=false",
  "gc.auto=0",
];

export async function openRepository(options: AutoOptions): Promise<Repository> {
  const { remote, run_hooks: runsHooks, timeout_per_step: timeoutSeconds } = options.config.auto;
  const cwd = resolve(options.repo);
  if (!existsSync(cwd)) throw new CoachError("input", `${options.repo} does not exist.`);
  const runner = (folder: string) => programRunner({ ...options, cwd: folder, timeoutSeconds });
  const located = await runner(cwd)(
    "git",
    ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"],
    { title: "git rev-parse" },
  ).catch((error) => {
    options.signal?.throwIfAborted();
    throw new CoachError("input", `${cwd} is not a git checkout. Name one with --repo. ${messageOf(error)}`);
  });
  const [root = "", gitDir = ""] = located.split("\n").map((path) => realpathSync(path));

  // A hook may run the tests, and so code that a model wrote, outside the sandbox. Some also use the shared stash.
  const settings = [...turnedOff, ...(runsHooks ? [] : ["core.hooksPath=/dev/null"])];
  const run = runner(root);
  const git: Repository["git"] = (args, call) =>
    run("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      title: `git ${args[0]}`,
      ...call,
    });
  const remotes = (await git(["remote"])).split("\n").filter(Boolean);
  return { root, gitDir, home: join(gitDir, "skills-coach"), remote, remotes, run, git };
}
