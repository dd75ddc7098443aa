import { join } from "node:path";
import { isCoachError, type Loop, type LoopRun, type Model, messageOf, noUsage } from "@skills-coach/core";
import type { Budget } from "@skills-coach/models";
import { openSandbox } from "@skills-coach/sandbox";
import { connectActors } from "../actors.js";
import { chooseModels, type ModelChoice } from "../model-choice.js";
import type { CoachOptions } from "../options.js";
import { openBudget } from "../spending.js";
import { takeLock } from "./files/lock.js";
import { type Destination, deleteFinishedBranches } from "./git/delivery.js";
import { connectGitHub, type PullRequest } from "./git/github.js";
import { type RemoteState, readRemote } from "./git/remote.js";
import { openRepository, type Repository } from "./git/repository.js";
import { inSnapshot, inWorktree } from "./git/worktree.js";
import type { AutoOptions } from "./options.js";

/** What a loop works with. `dir` holds the files of the remote's default branch. */
export interface Workplace extends Destination {
  options: AutoOptions;
  models: ModelChoice | null;
  budget: Budget;
  open: PullRequest[];
  notice(message: string): void;
  /** The options of `coach` and its like for a skill, all under the run's one cap. */
  optionsFor(skillPath: string): CoachOptions;
  /** Sends nothing until it is asked something. */
  connect(models: ModelChoice): Promise<Model>;
}

type Own<Run> = Omit<Run, keyof LoopRun> & Partial<Pick<LoopRun, "summaryFile">>;

/** Stands for the remote where a run that sends nothing can do without one. */
const localOnly = (): RemoteState => ({ base: "HEAD", commit: "HEAD", branches: new Map() });

function withRunsFolder({ config }: AutoOptions, { home }: Repository): AutoOptions["config"] {
  const folder = config.output.runs_directory ?? join(home, "runs");
  return { ...config, output: { ...config.output, runs_directory: folder, use_versioned_runs: true } };
}

/** Takes the loop's lock, fetches, deletes finished branches, and gives `work` a worktree. `idle` is what a run that finds the lock held reports. */
export async function inLoop<Run extends LoopRun>(
  { loop, idle }: { loop: Loop; idle: Own<Run> },
  given: AutoOptions,
  work: (workplace: Workplace) => Promise<Own<Run>>,
): Promise<Own<Run> & LoopRun> {
  const { dryRun = false, env, trust, onEvent } = given;
  const report: LoopRun = {
    ...{ loop, dryRun, busy: false, deletedBranches: [], summaryFile: null, notices: [] },
    ...{ rollouts: 0, errors: 0, usage: noUsage },
  };
  function notice(message: string): void {
    report.notices.push(message);
    onEvent?.({ type: "notice", message });
  }
  /** A dry run and mining are of use offline too. */
  function doWithout<T>(substitute: T, consequence: string): (error: unknown) => T {
    return (error) => {
      if (!isCoachError(error) || !(dryRun || loop === "mine")) throw error;
      notice(`${error.message} ${consequence}`);
      return substitute;
    };
  }

  const repository = await openRepository(given);
  const options = { ...given, config: withRunsFolder(given, repository) };
  const { auto } = options.config;
  const models = chooseModels({ ...options, path: repository.root });
  const budget = openBudget(options);

  const release = dryRun ? undefined : await takeLock(repository, loop);
  if (release === null) return { ...report, ...idle, busy: true };
  try {
    const fetched = await readRemote(repository).catch(doWithout(null, "The last local commit stands in."));
    const remote = fetched ?? localOnly();
    let github =
      fetched && loop !== "mine" && auto.pull_requests ? await connectGitHub(repository, options) : null;
    const open = await github?.listOpen().catch(doWithout(null, "Open pull requests are not counted."));
    if (!open) github = null;

    async function inFolder(dir: string): Promise<Own<Run>> {
      const destination = { repository, remote, github, dir };
      const optionsFor = (path: string) => ({ ...options, budget, path: join(dir, path) });
      const sandbox = () => openSandbox({ trust, env });
      const connect = async (choice: ModelChoice) =>
        (await connectActors(choice, optionsFor("."), { budget, sandbox })).model;
      if (loop !== "mine") {
        report.deletedBranches = await deleteFinishedBranches(
          destination,
          { loop, open: open ?? [], dryRun },
          (error) => {
            if (!isCoachError(error)) throw error;
            notice(`A finished branch is left for the next run: ${messageOf(error)}`);
          },
        );
      }
      return work({ ...destination, options, models, budget, open: open ?? [], notice, optionsFor, connect });
    }
    const own = await (dryRun || !fetched
      ? inSnapshot(repository, { loop, remote: fetched }, inFolder)
      : inWorktree(repository, { loop, remote }, inFolder));
    return { ...report, ...own, ...budget.spend() };
  } finally {
    release?.();
  }
}
