import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { CoachError, isCoachError, type Loop, unique } from "@skills-coach/core";
import { cliOf, parseModelId } from "@skills-coach/models";
import { chooseModels } from "../../model-choice.js";
import { branchWord } from "../git/delivery.js";
import { openRepository } from "../git/repository.js";
import type { AutoOptions } from "../options.js";
import { githubActions } from "./github-actions.js";
import { describeTime, type Job, jobs, type Setting, withheldVariables } from "./jobs.js";
import { launchd } from "./launchd.js";
import { systemd } from "./systemd.js";

const schedulers = { launchd, systemd, github: githubActions };

export interface ScheduleOptions
  extends AutoOptions,
    Pick<Setting, "command" | "source" | "args" | "keysFile"> {
  action: "print" | "install" | "list" | "remove";
  /** By default this machine's own. */
  target?: keyof typeof schedulers;
  /** By default all three. A workflow is written for `improve` alone. */
  loops?: Loop[];
}

export interface ScheduledJob {
  loop: Loop;
  time: string;
  /** `written` means that the files are there, and the scheduler is not known to have taken them up. */
  status: "absent" | "written" | "active";
  files: { path: string; content: string }[];
}

function keysOf(options: ScheduleOptions): string[] {
  const models = chooseModels({ ...options, path: options.repo });
  const ids = models ? [models.model, models.agentModel] : [];
  const hosted = ids.filter((id) => !cliOf(id)).map(parseModelId);
  const keys = hosted.filter(({ provider }) => provider !== "local").map(({ keyVariable }) => keyVariable);
  const addresses = withheldVariables(options.env ?? process.env);
  return unique([
    ...keys,
    ...addresses.filter((name) => options.target !== "github" || name.endsWith("_BASE_URL")),
  ]);
}

/** The other jobs keep ideas from private sessions in the Actions cache, which a fork's pull request can read. */
function isWanted(loop: Loop, { loops, target, action }: ScheduleOptions): boolean {
  const writesWorkflow = target === "github" && (action === "print" || action === "install");
  return loops?.includes(loop) ?? (!writesWorkflow || loop === "improve");
}

function adviceFor(options: ScheduleOptions, target: string, { keys, keysFile, command }: Setting): string[] {
  const has = (loop: Loop) => isWanted(loop, options);
  const local = [
    keys.length > 0 &&
      !keysFile &&
      `A scheduled job has none of your shell's keys. Put ${keys.join(" and ")} in a file, and name it with --keys.`,
    command.some((part) => part.includes("/_npx/")) &&
      "This copy of skills-coach is in npx's cache, which npm may clear. Install it, and schedule the jobs again.",
    target === "systemd" && "For timers to run while you are logged out: loginctl enable-linger",
  ];
  const hosted = [
    "Commit the workflows, and let Actions create pull requests in the repository's settings.",
    keys.length > 0 && `Add ${keys.join(" and ")} to the repository's secrets.`,
    has("mine") &&
      "The mine job needs auto.projects, and a self-hosted runner on the machine that has the session logs.",
    has("mine") &&
      "The backlog is kept in the Actions cache, which a pull request from a fork can read. In a public repository, mine and generate on your own machine.",
  ];
  const modelless = has("generate") && !chooseModels({ ...options, path: options.repo });
  return [
    modelless && "No model is named, and the generate job can't design a skill without one.",
    ...(target === "github" ? hosted : local),
  ].filter((line) => line !== false);
}

/** Prints, installs, lists or removes the jobs. Each comes back with the status that it has afterwards. */
export async function schedule(options: ScheduleOptions) {
  const { action, dryRun, env = process.env } = options;
  const { target = process.platform === "darwin" ? "launchd" : "systemd" } = options;
  const scheduler = schedulers[target];
  // The workflow hands that code a key and a token that can write, and the name on npm is not this project's.
  if (target === "github" && ["print", "install"].includes(action) && !/[:/]/.test(options.source ?? ""))
    throw new CoachError(
      "input",
      "A workflow has to install Skills Coach from a place that you trust. Name it with --from: a git address with a commit, such as git+https://HOST/OWNER/REPO#COMMIT, or a tarball, such as ./tools/skills-coach.tgz.",
    );
  const { root, run } = await openRepository(options);
  const id = `${branchWord(basename(root)).slice(0, 40) || "repo"}-${createHash("sha256").update(root).digest("hex").slice(0, 6)}`;
  const setting: Setting = { ...options, root, id, env, home: env.HOME ?? homedir(), keys: keysOf(options) };
  const unfit = [root, ...setting.command, ...setting.args, setting.keysFile ?? ""].find((text) =>
    /\p{Cc}/u.test(text),
  );
  if (unfit)
    throw new CoachError(
      "input",
      `${JSON.stringify(unfit)} holds a control character, which no job file can.`,
    );

  async function runAll(commands: string[][]): Promise<void> {
    for (const [file = "", ...args] of commands) await run(file, args, { title: [file, ...args].join(" ") });
  }

  async function statusOf(job: Job): Promise<ScheduledJob["status"]> {
    if (!scheduler.paths(job, setting).some(existsSync)) return "absent";
    const probe = scheduler.probe(job, setting);
    try {
      if (probe) await runAll([probe]);
      return probe ? "active" : "written";
    } catch (error) {
      if (!isCoachError(error)) throw error;
      return "written";
    }
  }

  async function handle(job: Job): Promise<ScheduledJob> {
    const paths = scheduler.paths(job, setting);
    const about = { loop: job.loop, time: describeTime(job) };
    if (action === "list") {
      const files = paths.filter(existsSync).map((path) => ({ path, content: readFileSync(path, "utf8") }));
      return { ...about, status: await statusOf(job), files };
    }
    const contents = scheduler.render(job, setting);
    const all = paths.map((path, index) => ({ path, content: contents[index] ?? "" }));
    const files = action === "remove" ? all.filter(({ path }) => existsSync(path)) : all;
    if (action === "print" || dryRun)
      return { ...about, status: paths.some(existsSync) ? "written" : "absent", files };
    if ((await statusOf(job)) === "active") await runAll(scheduler.stop(job, setting));
    if (action === "remove") for (const { path } of files) rmSync(path);
    else {
      for (const { path, content } of files) {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, content, { mode: 0o644 });
      }
      await runAll(scheduler.start(job, setting));
    }
    return { ...about, status: await statusOf(job), files };
  }

  const handled: ScheduledJob[] = [];
  for (const job of jobs.filter(({ loop }) => isWanted(loop, options))) handled.push(await handle(job));
  const advice = action === "install" || action === "print" ? adviceFor(options, target, setting) : [];
  return { target, jobs: handled, advice };
}
