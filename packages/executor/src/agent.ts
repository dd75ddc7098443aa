import type { CommandResult, Rollout, Skill, Task } from "@skills-coach/core";

export interface AgentSession {
  skill: Skill;
  task: Task;
  /** The task's folder and the skill's copy in it. Both are empty strings for an agent with no tools. */
  workspace: string;
  skillDir: string;
  /** Runs a command in the workspace, inside the sandbox. */
  run(command: string): Promise<CommandResult>;
  /** Filled in as the agent goes, so that a rollout that breaks off keeps what it had. */
  progress: AgentResult;
  signal?: AbortSignal;
}

export type AgentResult = Pick<Rollout, "status" | "answer" | "transcript" | "skillLoaded" | "usage">;

export interface Agent {
  name: string;
  /** An agent with no tools needs no workspace and no sandbox. */
  hasTools: boolean;
  perform(session: AgentSession): Promise<void>;
}
