import { CoachError, isCoachError, parseJsonInput } from "@skills-coach/core";
import * as z from "zod";
import type { AutoOptions } from "../options.js";
import type { Repository } from "./repository.js";

const pullRequestSchema = z.object({
  url: z.string(),
  state: z.string(),
  headRefName: z.string(),
  headRefOid: z.string(),
  isCrossRepository: z.boolean(),
  files: z.array(z.object({ path: z.string() })).nullable(),
});

export type PullRequest = z.infer<typeof pullRequestSchema>;

export interface GitHub {
  listOpen(): Promise<PullRequest[]>;
  /** Open, merged and closed. */
  listFrom(branch: string): Promise<PullRequest[]>;
  /** Gives its address. */
  create(request: { base: string; branch: string; title: string; body: string }): Promise<string>;
}

/** Among several remotes gh prefers `upstream`, which is not where the branch was pushed. */
async function chooseRepository({ remote, remotes, git }: Repository, env: NodeJS.ProcessEnv) {
  if (env.GH_REPO || remotes.length === 1) return [];
  const url = await git(["config", `remote.${remote}.url`]);
  const [, host, path] =
    /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+)?[:/]([^/]+\/[^/]+?)(?:\.git)?\/?$/.exec(url) ?? [];
  return host ? [`--repo=${host}/${path}`] : [];
}

export async function connectGitHub(
  repository: Repository,
  { env = process.env }: AutoOptions,
): Promise<GitHub> {
  const target = await chooseRepository(repository, env);
  const gh = (action: string, args: string[], input?: string) =>
    repository.run("gh", ["pr", action, ...target, ...args], {
      input,
      title: `gh pr ${action}`,
      env: { NO_COLOR: "1", CLICOLOR_FORCE: "0", GH_FORCE_TTY: undefined },
    });

  async function list(...filters: string[]): Promise<PullRequest[]> {
    const fields = Object.keys(pullRequestSchema.shape).join();
    const reply = await gh("list", [...filters, "--limit", "5000", "--json", fields]);
    // Anyone can open one from a fork, under any branch name.
    return parseJsonInput(z.array(pullRequestSchema), reply, "The reply of gh pr list").filter(
      ({ isCrossRepository }) => !isCrossRepository,
    );
  }

  return {
    // The first call of every run, and so where a missing or logged-out gh shows.
    listOpen: () =>
      list("--state", "open").catch((error) => {
        if (!isCoachError(error, "outage")) throw error;
        throw new CoachError(
          "outage",
          `${error.message.replace(/\.?$/, ".")} With --no-pr, branches are pushed without gh.`,
        );
      }),
    listFrom: (branch) => list("--state", "all", "--head", branch),
    async create({ base, branch, title, body }) {
      const args = ["--base", base, "--head", branch, "--title", title, "--body-file", "-"];
      return (await gh("create", args, body)).trim().split("\n").at(-1) ?? "";
    },
  };
}
