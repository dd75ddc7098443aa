import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Loop } from "@skills-coach/core";
import { isWithin, makeScratch } from "@skills-coach/skill-files";
import { inTurn } from "../files/lock.js";
import type { Call } from "./programs.js";
import { fetchBranch, type RemoteState } from "./remote.js";
import type { Repository } from "./repository.js";

/** `git worktree prune` would also forget a worktree of the maintainer's on a disk that is not mounted. */
function removeWorktree({ gitDir }: Repository, folder: string): void {
  const entries = join(gitDir, "worktrees");
  for (const name of existsSync(entries) ? readdirSync(entries) : []) {
    const entry = join(entries, name);
    const link = join(entry, "gitdir");
    if (existsSync(link) && isWithin(folder, resolve(entry, readFileSync(link, "utf8").trim())))
      rmSync(entry, { recursive: true, force: true, maxRetries: 3 });
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Mining needs only the skills' names and descriptions, and writing every file would be most of its time. */
async function checkOut(
  { git }: Repository,
  { loop, commit }: { loop: Loop; commit: string },
  call: Call,
): Promise<void> {
  await git(["read-tree", ...(loop === "mine" ? [] : ["--reset", "-u"]), commit], call);
  if (loop !== "mine") return;
  const input = await git(["ls-files", "-z", ":(glob,icase)**/SKILL.md"], call);
  await git(["checkout-index", "-z", "--stdin"], { ...call, input });
}

/** Gives `work` the remote's default branch on a detached HEAD. The caller holds the loop's lock. */
export async function inWorktree<T>(
  repository: Repository,
  { loop, remote }: { loop: Loop; remote: RemoteState },
  work: (dir: string) => Promise<T>,
): Promise<T> {
  const folder = join(repository.home, loop);
  // The same path every time, since what `coach` remembers of a skill goes by its path.
  const dir = join(folder, basename(repository.root));
  try {
    // A fetch fails on another loop's half-made worktree.
    await inTurn(repository, "git", async () => {
      removeWorktree(repository, folder);
      await fetchBranch(repository, remote.base);
      await repository.git(["worktree", "add", "--quiet", "--detach", "--no-checkout", dir, remote.commit]);
    });
    await checkOut(repository, { loop, commit: remote.commit }, { cwd: dir });
    return await work(dir);
  } finally {
    removeWorktree(repository, folder);
  }
}

/** The same files in a temporary folder, with nothing written to git. With no remote they are those of HEAD. */
export async function inSnapshot<T>(
  repository: Repository,
  { loop, remote }: { loop: Loop; remote: RemoteState | null },
  work: (dir: string) => Promise<T>,
): Promise<T> {
  const scratch = makeScratch();
  const dir = join(scratch, basename(repository.root));
  const objects = join(dir, ".git/objects");
  const env = { GIT_OBJECT_DIRECTORY: objects, GIT_INDEX_FILE: join(dir, ".git/index") };
  try {
    // A review looks for the repository around a skill, and for the files that it tracks.
    await repository.git(["init", "--quiet", "--template=", dir]);
    writeFileSync(join(objects, "info/alternates"), `${join(repository.gitDir, "objects")}\n`);
    if (remote) await fetchBranch(repository, remote.base, { env });
    await checkOut(
      repository,
      { loop, commit: remote?.commit ?? "HEAD" },
      { env: { ...env, GIT_DIR: repository.gitDir, GIT_WORK_TREE: dir }, cwd: dir },
    );
    return await work(dir);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
