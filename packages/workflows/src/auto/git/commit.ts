import { join } from "node:path";
import { CoachError } from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import { credentialVariables, knownSecrets } from "../../secrets.js";
import type { AutoOptions } from "../options.js";
import type { Repository } from "./repository.js";

const literally = { GIT_LITERAL_PATHSPECS: "1" };

/** A build machine often has no identity, and git would make one up from the host's name or refuse. */
async function identity({ git }: Repository, env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const email = await git(["config", "--default=", "user.email"]);
  if (email || env.GIT_COMMITTER_EMAIL) return {};
  const [name, address] = ["Skills Coach", "skills-coach@localhost"];
  return {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: address,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: address,
  };
}

/**
 * Runs the maintainer's command for docs and catalogs, and stages what it wrote with the skill's own files.
 * `files` are relative to the skill. Gives the paths that the command added to the change.
 */
export async function stage(
  { git, run }: Repository,
  change: { dir: string; skillPath: string; name: string; files: readonly string[] },
  options: AutoOptions,
): Promise<string[]> {
  const { dir: cwd, skillPath, name } = change;
  const own = change.files.map((file) => join(skillPath, file));
  const { regenerate } = options.config.auto;
  // Forced, because a rule such as `scripts/` in .gitignore would otherwise drop part of what was measured.
  await git(["add", "--all", "--force", "--pathspec-from-file=-", "--pathspec-file-nul"], {
    cwd,
    env: literally,
    input: own.join("\0"),
  });
  if (regenerate) {
    const withheld = Object.fromEntries(credentialVariables.map((key) => [key, undefined]));
    const env = { ...withheld, SKILL_NAME: name, SKILL_PATH: skillPath, PYTHONDONTWRITEBYTECODE: "1" };
    await run("sh", ["-c", regenerate], { cwd, env, title: "auto.regenerate" });
  }
  const changed = (...more: string[]) => git(["diff", "--name-only", "--no-renames", "-z", ...more], { cwd });
  const untracked = await git(["ls-files", "--others", "--exclude-standard", "-z"], { cwd });
  const regenerated = `${await changed()}${untracked}`.split("\0").filter(Boolean);
  await git(["add", "--all"], { cwd });

  const patch = await git(["diff", "--cached", "--no-ext-diff", "--no-color", "--unified=0"], { cwd });
  if (redact(patch, { known: knownSecrets(options), patterns: false }) !== patch)
    throw new CoachError("input", "The change holds a key from the environment, so it is not committed.");
  return regenerated;
}

/** Commits what is staged in the worktree, and gives the commit's id. */
export async function commitStaged(
  repository: Repository,
  { dir: cwd, message }: { dir: string; message: string },
  { env = process.env }: AutoOptions,
): Promise<string> {
  const call = { cwd, input: message, env: await identity(repository, env) };
  await repository.git(["commit", "--quiet", "--cleanup=whitespace", "--file=-"], call);
  return repository.git(["rev-parse", "HEAD"], { cwd });
}

export async function resetWorktree({ git }: Repository, dir: string, commit: string): Promise<void> {
  // Named outright, so that git can't find another checkout above a worktree that has lost its link.
  const call = { cwd: dir, env: { GIT_DIR: join(dir, ".git"), GIT_WORK_TREE: dir } };
  await git(["reset", "--quiet", "--hard", commit], call);
  await git(["clean", "--quiet", "-fdx"], call);
}
