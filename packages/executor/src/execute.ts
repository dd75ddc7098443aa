import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  CoachError,
  type FileTree,
  isCoachError,
  messageOf,
  noUsage,
  type Rollout,
  type Sandbox,
  type Skill,
  type StageContext,
  type Task,
} from "@skills-coach/core";
import { inWorkspace, readOutputs } from "@skills-coach/sandbox";
import type { Agent, AgentSession } from "./agent.js";

interface Dependencies extends StageContext {
  /** Performs the tasks that have no command of their own. */
  agent?: Agent;
  /** Called only when there is something to run. */
  sandbox: () => Promise<Sandbox>;
  /** The time that all of a rollout's commands may take together. Waiting for a provider does not count. */
  timeoutMs: number;
  /** Installed Node packages for the skill's scripts. */
  nodeModules?: string;
}

const commandAgent: Agent = {
  name: "command",
  hasTools: true,
  async perform({ task, run, progress }) {
    const { stdout, status } = await run(task.command ?? "");
    Object.assign(progress, { answer: stdout, status });
  },
};

const under = (folder: string, tree: FileTree): FileTree =>
  new Map([...tree].map(([path, file]) => [`${folder}/${path}`, file]));

/** Runs one task on one skill in a fresh workspace. Trouble on our side gives an `error` rollout, not a throw. */
export async function execute(
  input: { skill: Skill; task: Task; trial: number },
  deps: Dependencies,
): Promise<Rollout> {
  const { skill, task, trial } = input;
  const agent = task.command ? commandAgent : deps.agent;
  if (!agent) throw new CoachError("input", `${task.id} needs an agent, and so a model.`);
  const started = performance.now();
  const rollout: Rollout = {
    taskId: task.id,
    trial,
    status: "finished",
    answer: "",
    stderr: "",
    exitCode: null,
    transcript: [],
    outputs: new Map(),
    deleted: [],
    skillLoaded: false,
    usage: noUsage,
    durationMs: 0,
  };

  // A documented command runs in the skill's folder. An agent works beside the skill, as in a project.
  const skillFolder = `${task.command ? "skills" : ".agents/skills"}/${skill.folder}`;
  const workFolder = task.command ? skillFolder : ".";
  const inputs = task.command
    ? new Map([...skill.files, ...task.files])
    : new Map([...task.files, ...under(skillFolder, skill.files)]);
  let timeLeft = deps.timeoutMs;

  const session = (workspace: string): AgentSession => ({
    skill,
    task,
    workspace,
    skillDir: workspace && join(workspace, skillFolder),
    progress: rollout,
    signal: deps.signal,
    async run(command) {
      const sandbox = await deps.sandbox();
      const from = performance.now();
      const result = await sandbox.run({
        command,
        workspace,
        cwd: join(workspace, workFolder),
        env: { SKILL_DIR: join(workspace, skillFolder) },
        timeoutMs: Math.max(1, timeLeft),
        signal: deps.signal,
      });
      timeLeft -= performance.now() - from;
      // The workspace's name is random. Without it, the same failure reads the same in every rollout.
      const [stdout = "", stderr = ""] = [result.stdout, result.stderr].map((text) =>
        task.command
          ? text.replaceAll(`${join(workspace, workFolder)}/`, "").replaceAll(workspace, "../..")
          : text,
      );
      Object.assign(rollout, { stderr, exitCode: result.exitCode });
      return { ...result, stdout, stderr };
    },
  });

  async function performIn(workspace: string, performer: Agent): Promise<void> {
    const modules = join(workspace, skillFolder, "node_modules");
    if (deps.nodeModules && !existsSync(modules)) symlinkSync(deps.nodeModules, modules);
    await performer.perform(session(workspace));
    try {
      Object.assign(rollout, readOutputs(workspace, inputs, workFolder));
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      rollout.status = "flooded";
    }
  }

  try {
    if (!agent.hasTools) await agent.perform(session(""));
    else
      await inWorkspace(task.command ? under(skillFolder, inputs) : inputs, (workspace) =>
        performIn(workspace, agent),
      );
  } catch (error) {
    if (deps.signal?.aborted || isCoachError(error, "model", "sandbox", "budget")) throw error;
    Object.assign(rollout, { status: "error", error: messageOf(error) });
  }
  return { ...rollout, durationMs: Math.round(performance.now() - started) };
}
