import { isCliName } from "@skills-coach/agent-clis";
import type { Model, Rollout, Skill, Task } from "@skills-coach/core";
import { type Agent, execute, findUnmetNeeds } from "@skills-coach/executor";
import { type Budget, createThrottle } from "@skills-coach/models";
import { type Connections, connectActors } from "./actors.js";
import type { Environment } from "./environment.js";
import type { ModelChoice } from "./model-choice.js";
import type { CoachOptions } from "./options.js";

/** One rollout to be done. */
export interface Order {
  skill: Skill | null;
  task: Task;
  trial: number;
  others?: readonly Skill[];
  temperature: number;
  keepWorkspace?: boolean;
}

/** Whatever needs a model's key: on this machine, or on the workers of a queue. */
export interface Performer {
  /** Writes tasks, reflects and judges. */
  model: Model;
  modelEndpoint: string;
  agent: Pick<Agent, "name" | "skillsFolder">;
  /** Everything about the agent that a rollout depends on. */
  identity: unknown;
  /** What an agent with tools finds installed. A cached rollout holds only while that stays the same. */
  tools?: string;
  /** False for a rollout that was done with other tools than those. */
  canKeep?(rollout: Rollout): boolean;
  /** Whether the agent's replies are worth passing `through` one by one. If not, its spending shows only in the rollout. */
  showsReplies(task: Task): boolean;
  perform(order: Order, context: { key: string; through?(model: Model): Model }): Promise<Rollout>;
  /** Why the skill, and each task by its index, can't run. */
  findUnmetNeeds(
    skill: Skill,
    tasks: readonly Task[],
  ): Promise<{ skill: string[]; tasks: (string | null)[] }>;
}

export async function executeHere(
  { skill, task, trial, others, keepWorkspace }: Omit<Order, "temperature">,
  { agent, environment }: { agent?: Agent; environment: Environment },
  { config: { execution }, signal, onEvent }: CoachOptions,
): Promise<Rollout> {
  const seconds = task.command
    ? Math.min(execution.timeout_per_command, execution.timeout_per_task)
    : execution.timeout_per_task;
  const nodeModules = task.command || agent?.skillsFolder ? await environment.nodeModules() : undefined;
  return execute(
    { skill, task, trial, others },
    {
      agent,
      sandbox: environment.sandbox,
      nodeModules,
      neighbours: task.command ? environment.neighbours() : undefined,
      timeoutMs: seconds * 1000,
      keepWorkspace,
      signal,
      onEvent,
    },
  );
}

export async function unmetNeeds(
  { skill, tasks, agent }: { skill: Skill; tasks: readonly Task[]; agent: Performer["agent"] },
  environment: Environment,
): ReturnType<Performer["findUnmetNeeds"]> {
  const unmet = await findUnmetNeeds({ skill, tasks, agent, granted: environment.granted }, environment);
  return { skill: unmet.skill, tasks: tasks.map((task) => unmet.tasks.get(task) ?? null) };
}

export async function localPerformer(
  choice: ModelChoice,
  parts: { environment: Environment; budget: Budget; connections: Connections },
  options: CoachOptions,
): Promise<Performer> {
  const { environment } = parts;
  const { agentAt, ...actors } = await connectActors(choice, options, {
    ...parts,
    sandbox: environment.sandbox,
  });
  const agent = agentAt(0);
  const isCli = isCliName(choice.agent);
  const throttle = createThrottle();
  return {
    ...actors,
    agent: { name: agent.name, skillsFolder: agent.skillsFolder },
    get tools() {
      return agent.skillsFolder ? environment.fingerprint() : undefined;
    },
    // A rollout of one reply is kept as soon as that reply would be.
    showsReplies: (task) => !isCli && (choice.agent !== "chat" || Boolean(task.replies?.length)),
    perform(order, { through }) {
      const run = () =>
        executeHere(order, { agent: agentAt(order.temperature, through), environment }, options);
      if (!isCli) return run();
      // A CLI retries its own requests. If it gave up on a rate limit, fewer should run at once.
      return throttle.run(async (strained) => {
        const rollout = await run();
        if (/ failed: (429|503|529) /.test(rollout.error ?? "")) strained();
        return rollout;
      }, options.signal);
    },
    findUnmetNeeds: (skill, tasks) => unmetNeeds({ skill, tasks, agent }, environment),
  };
}
