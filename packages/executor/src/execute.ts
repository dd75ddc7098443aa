import { existsSync, mkdirSync, statfsSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  blankRollout,
  CoachError,
  clip,
  type FileTree,
  isCoachError,
  messageOf,
  oneLine,
  type Rollout,
  type Sandbox,
  type Skill,
  type StageContext,
  type Task,
  unique,
} from "@skills-coach/core";
import { inWorkspace, readOutputs, withDeadline } from "@skills-coach/sandbox";
import type { Agent, AgentSession } from "./agent.js";

interface Input {
  skill: Skill | null;
  task: Task;
  trial: number;
  /** Skills to install beside it. */
  others?: readonly Skill[];
}

interface Dependencies extends StageContext {
  /** Performs the tasks that have no command of their own. */
  agent?: Agent;
  /** Called only when there is something to run. */
  sandbox: () => Promise<Sandbox>;
  /** The time that a rollout's commands may take together, or an agent CLI as a whole. */
  timeoutMs: number;
  /** The limit covers the whole answer, and a slow model is a timeout like any other. */
  strictTime?: boolean;
  /** Gives the agent its tools for the web. */
  web?: boolean;
  /** Installed Node packages for the skill's scripts. */
  nodeModules?: string;
  /** Files around the skill that a command needs, by paths that climb at most two folders out of it. */
  neighbours?: FileTree;
  /** Leaves the workspace in place, and says where it is. */
  keepWorkspace?: boolean;
}

const commandAgent: Agent = {
  name: "command",
  skillsFolder: ".",
  async perform({ task, run, progress, dir, workspace }) {
    const { stdout, status } = await run(task.command ?? "");
    Object.assign(progress, { answer: withoutPlace(stdout, dir, workspace), status });
  },
};

/** The workspace's name is random. Without it, the same failure reads the same in every rollout. */
function withoutPlace(text: string, dir: string, workspace: string): string {
  return text.replaceAll(`${dir}/`, "").replaceAll(workspace, "../..");
}

const under = (folder: string, tree: FileTree): FileTree =>
  new Map([...tree].map(([path, file]) => [join(folder, path), file]));

/** A documented command runs in the skill's folder. An agent works in a project that has skills installed. */
function layOut({ skill, task, others = [] }: Input, agent: Agent) {
  const skills = skill ? [skill, ...others] : others;
  const installed = skills.map((item) => ({
    skill: item,
    folder: task.command ? "." : `${agent.skillsFolder}/${item.folder}`,
  }));
  const skillFiles = agent.skillsFolder
    ? installed.flatMap((item) => [...under(item.folder, item.skill.files)])
    : [];
  return {
    installed,
    folder: task.command ? `skills/${skill?.folder}` : "project",
    files: new Map([...skillFiles, ...task.files]),
  };
}

function createSession(
  input: Input,
  deps: Dependencies,
  rollout: Rollout,
  place: Pick<AgentSession, "installed" | "dir" | "workspace">,
): AgentSession {
  const { skill, task } = input;
  const { dir, workspace, installed } = place;
  const timeoutMs = task.timeoutSeconds ? task.timeoutSeconds * 1000 : deps.timeoutMs;
  const replies = [...(task.replies ?? [])];
  let timeLeft = timeoutMs;
  return {
    ...{ ...place, skill, task, timeoutMs },
    strictTime: deps.strictTime ?? false,
    web: deps.web ?? false,
    progress: rollout,
    signal: deps.signal,
    sandbox: deps.sandbox,
    isSettled: () => Boolean(task.stopOnLoad && rollout.skillLoaded),
    loaded(item) {
      if (item === skill) rollout.skillLoaded = true;
      else rollout.othersLoaded = unique([...(rollout.othersLoaded ?? []), item.name]);
    },
    nextReply() {
      const answer = clip(rollout.answer, 4000);
      const at = replies.findIndex(({ when }) =>
        withDeadline(when, () => new RegExp(when, "i").test(answer)),
      );
      const text = at === -1 ? undefined : replies.splice(at, 1)[0]?.say;
      if (text) rollout.transcript.push({ type: "reply", text });
      return text;
    },
    async run(command) {
      const sandbox = await deps.sandbox();
      const from = performance.now();
      const env: Record<string, string> =
        skill && installed[0] ? { SKILL_DIR: join(dir, installed[0].folder) } : {};
      const result = await sandbox.run({
        command,
        workspace,
        cwd: dir,
        env,
        timeoutMs: Math.max(1, timeLeft),
        signal: deps.signal,
      });
      timeLeft -= performance.now() - from;
      Object.assign(rollout, {
        stderr: withoutPlace(result.stderr, dir, workspace),
        exitCode: result.exitCode,
      });
      return result;
    },
  };
}

/** A skill may print these words for its own reasons, so the disk has to be nearly full too. */
function ranOutOfRoom({ transcript, stderr }: Rollout, workspace: string): boolean {
  const outputs = [stderr, ...transcript.map((step) => (step.type === "tool" ? step.output : ""))];
  if (!outputs.some((output) => /ENOSPC|No space left on device/.test(output))) return false;
  const { bavail, bsize } = statfsSync(workspace);
  return bavail * bsize < 2 ** 30;
}

/** Runs one task on one skill in a fresh workspace. Trouble on our side gives an `error` rollout, not a throw. */
export async function execute(input: Input, deps: Dependencies): Promise<Rollout> {
  const { skill, task, trial } = input;
  const agent = task.command ? commandAgent : deps.agent;
  if (!agent) throw new CoachError("input", `${task.id} needs an agent, and so a model.`);
  const started = performance.now();
  const rollout = blankRollout(task.id, trial);
  const { installed, folder, files } = layOut(input, agent);
  const deadline = deps.strictTime && !agent.keepsTime ? AbortSignal.timeout(deps.timeoutMs) : undefined;
  const signal = deadline ? AbortSignal.any([deadline, deps.signal ?? deadline]) : deps.signal;
  const sessionIn = (dir: string, workspace: string) =>
    createSession(input, { ...deps, signal }, rollout, { installed, dir, workspace });

  const performIn = async (workspace: string) => {
    const dir = join(workspace, folder);
    mkdirSync(dir, { recursive: true });
    if (deps.keepWorkspace)
      deps.onEvent?.({
        type: "notice",
        message: `The workspace ${skill ? "with" : "without"} a skill is kept: ${dir}`,
      });
    const modules = join(dir, installed[0]?.folder ?? ".", "node_modules");
    if (skill && deps.nodeModules && !existsSync(modules)) symlinkSync(deps.nodeModules, modules);
    const session = sessionIn(dir, workspace);
    for (const command of task.setup ?? []) {
      const { exitCode, stderr } = await session.run(command);
      if (exitCode !== 0) throw new Error(`Its setup failed: ${clip(oneLine(stderr || command), 300)}`);
    }
    Object.assign(rollout, { stderr: "", exitCode: null });
    await agent.perform(session);
    if (ranOutOfRoom(rollout, workspace))
      throw new Error(`The disk that holds ${dirname(workspace)} is full.`);
    try {
      Object.assign(rollout, readOutputs(workspace, files, folder));
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      rollout.status = "flooded";
    }
  };

  try {
    const all = new Map([...(deps.neighbours ?? []), ...files]);
    if (agent.skillsFolder) await inWorkspace(under(folder, all), performIn, deps.keepWorkspace);
    else await agent.perform(sessionIn("", ""));
  } catch (error) {
    if (deps.signal?.aborted || isCoachError(error, "model", "sandbox", "budget")) throw error;
    if (deadline?.aborted) rollout.status = "timeout";
    else Object.assign(rollout, { status: "error", error: messageOf(error) });
  }
  return { ...rollout, durationMs: Math.round(performance.now() - started) };
}
