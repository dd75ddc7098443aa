import type { Loop } from "@skills-coach/core";
import * as z from "zod";
import type { GitHub, PullRequest } from "./github.js";
import { moveBranch, type RemoteState } from "./remote.js";
import type { Repository } from "./repository.js";

export const branchPrefixes = { improve: "skill-improvement/", generate: "skill-generation/" };

/** A commit on its way to a pull request. It is saved before the push, so that the next run can finish the job. */
export const deliverySchema = z.object({
  branch: z.string().regex(/^skill-(improvement|generation)\/[\w-]+$/),
  commit: z.string().regex(/^[0-9a-f]{40,64}$/),
  title: z.string(),
  body: z.string(),
});

export type Delivery = z.infer<typeof deliverySchema>;

export interface Destination {
  repository: Repository;
  remote: RemoteState;
  /** Null when branches are pushed and no pull request is opened. */
  github: GitHub | null;
  /** The worktree, in which the maintainer's hooks run if they are turned on. */
  dir: string;
}

export function branchWord(text: string): string {
  return text.replace(/[^\w-]+/g, "-").replace(/^-+|-+$/g, "");
}

/** The pull request that a delivery has become, if it got that far. */
async function findPullRequest({ github }: Destination, { branch, commit }: Delivery) {
  const known = (await github?.listFrom(branch)) ?? [];
  return known.find(({ state, headRefOid }) => state === "OPEN" || headRefOid === commit);
}

/** False when the commit was never pushed and git has since collected it, or it was made on another machine. */
export async function canDeliver({ repository, remote }: Destination, { branch, commit }: Delivery) {
  if (remote.branches.get(branch) === commit) return true;
  const kind = await repository.git(["cat-file", "--batch-check=%(objecttype)"], { input: `${commit}\n` });
  return kind === "commit";
}

/** Pushes and opens the pull request, passing over whichever is done already. Gives its address. */
export async function deliver(destination: Destination, delivery: Delivery): Promise<string | null> {
  const { repository, remote, github, dir } = destination;
  const { branch, commit } = delivery;
  const existing = await findPullRequest(destination, delivery);
  if (existing) return existing.url;
  if (remote.branches.get(branch) !== commit) {
    await moveBranch(repository, branch, { from: "", to: commit, cwd: dir });
    remote.branches.set(branch, commit);
  }
  return (await github?.create({ ...delivery, base: remote.base })) ?? null;
}

async function deleteBranch({ repository, remote, dir }: Destination, branch: string, tip: string) {
  await moveBranch(repository, branch, { from: tip, to: "", cwd: dir });
  remote.branches.delete(branch);
}

/** Takes back the branch of a delivery that is given up, unless a pull request came of it after all. */
export async function withdraw(destination: Destination, delivery: Delivery): Promise<void> {
  const { branch, commit } = delivery;
  if (destination.remote.branches.get(branch) === commit && !(await findPullRequest(destination, delivery)))
    await deleteBranch(destination, branch, commit);
}

/** Deletes the loop's branches whose pull request is merged or closed. One that has gained a commit since is left. */
export async function deleteFinishedBranches(
  destination: Destination,
  input: { loop: Exclude<Loop, "mine">; open: readonly PullRequest[]; dryRun?: boolean },
  onFailure: (error: unknown) => void,
): Promise<string[]> {
  const deleted: string[] = [];
  for (const [branch, tip] of [...destination.remote.branches]) {
    if (!branch.startsWith(branchPrefixes[input.loop])) continue;
    if (input.open.some(({ headRefName }) => headRefName === branch)) continue;
    try {
      const known = (await destination.github?.listFrom(branch)) ?? [];
      if (known.some(({ state }) => state === "OPEN")) continue;
      if (!known.some(({ headRefOid }) => headRefOid === tip)) continue;
      if (!input.dryRun) await deleteBranch(destination, branch, tip);
      deleted.push(branch);
    } catch (error) {
      onFailure(error);
    }
  }
  return deleted;
}
