import { resolve } from "node:path";
import { CoachError } from "@skills-coach/core";
import type { Call } from "./programs.js";
import type { Repository } from "./repository.js";

export interface RemoteState {
  /** The default branch, and the commit at its tip. */
  base: string;
  commit: string;
  /** The tips of the branches whose names start with `skill-`. */
  branches: Map<string, string>;
}

export async function readRemote({ root, remote, remotes, git }: Repository): Promise<RemoteState> {
  if (!remotes.includes(remote))
    throw new CoachError("input", `${root} has no remote named ${remote}. Add it, or set auto.remote.`);
  const listing = await git(["ls-remote", "--symref", remote, "HEAD", "refs/heads/skill-*"]);
  const base = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
  const commit = /^(\w+)\tHEAD$/m.exec(listing)?.[1];
  if (!base || !commit)
    throw new CoachError("input", `${remote} has no default branch. Push one, and make it the default.`);
  const tips = [...listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)];
  return { base, commit, branches: new Map(tips.map(([, tip = "", name = ""]) => [name, tip])) };
}

/** Fetches objects only. No ref moves, not even FETCH_HEAD, which a pull under way may be about to read. */
export async function fetchBranch({ remote, git }: Repository, branch: string, call?: Call): Promise<void> {
  const objectsOnly = ["--refmap=", "--no-tags", "--no-prune", "--no-write-fetch-head"];
  await git(
    ["fetch", "--quiet", ...objectsOnly, "--no-recurse-submodules", remote, `refs/heads/${branch}`],
    call,
  );
}

/** Moves a remote branch, but only if it is still at `from`. An empty `from` creates it; an empty `to` deletes it. */
export async function moveBranch(
  { root, remote, git }: Repository,
  branch: string,
  { from, to, cwd }: { from: string; to: string; cwd?: string },
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const thisRefOnly = ["--no-follow-tags", "--recurse-submodules=no", `--force-with-lease=${ref}:${from}`];
  // Git would read a relative address from the worktree, which lies elsewhere.
  const address = await git(["remote", "get-url", "--push", remote]);
  const target = /^[^/]*:|^[/~]/.test(address) ? remote : resolve(root, address);
  await git(["push", "--quiet", ...thisRefOnly, target, `${to}:${ref}`], { cwd });
}
