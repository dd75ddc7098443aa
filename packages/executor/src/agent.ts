import type { CommandResult, Rollout, Sandbox, Skill, Task } from "@skills-coach/core";

export interface AgentSession {
  task: Task;
  /** The skill under test, which a baseline may lack. */
  skill: Skill | null;
  /** Every skill that is installed, each with its folder relative to `dir`. */
  installed: { skill: Skill; folder: string }[];
  /** The task's folder, and the workspace around it. Both are empty for an agent with no tools. */
  dir: string;
  workspace: string;
  sandbox(): Promise<Sandbox>;
  /** Runs a command in the task's folder, inside the sandbox. */
  run(command: string): Promise<CommandResult>;
  timeoutMs: number;
  /** The model's own time counts too. */
  strictTime: boolean;
  /** The agent has tools for the web. The sandbox still decides what they reach. */
  web: boolean;
  /** Records that a skill was loaded. */
  loaded(skill: Skill): void;
  /** True once a trigger case has its answer. */
  isSettled(): boolean;
  /** What the user says to the agent's latest answer, if the task scripts anything. */
  nextReply(): string | undefined;
  /** Filled in as the agent goes, so that a rollout that breaks off keeps what it had. */
  progress: Pick<Rollout, "status" | "error" | "answer" | "transcript" | "usage">;
  signal?: AbortSignal;
}

export interface Agent {
  name: string;
  /** Where in the task's folder it finds skills. An agent with no tools has none, and needs no sandbox. */
  skillsFolder: string | null;
  /** It ends its own work at the session's time limit, the model's time included. */
  keepsTime?: boolean;
  perform(session: AgentSession): Promise<void>;
}
