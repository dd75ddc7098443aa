import { isCliName } from "@skills-coach/agent-clis";
import { type Model, type Rollout, type Skill, type Task, type Usage, usageOf } from "@skills-coach/core";
import { type Agent, execute, findUnmetNeeds } from "@skills-coach/executor";
import { type Budget, cliOf, createThrottle, findPrice } from "@skills-coach/models";
import { connectActors } from "./actors.js";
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

/** The room to keep under the cap for a rollout whose requests we don't send ourselves. */
export async function largeRollout({ agentModel }: ModelChoice): Promise<Usage> {
  const price = cliOf(agentModel) ? null : await findPrice(agentModel);
  return usageOf({ input: 60_000, cacheRead: 0, cacheWrite: 0, output: 12_000 }, price);
}

export async function localPerformer(
  choice: ModelChoice,
  parts: { environment: Environment; budget: Budget; connections: Map<string, Promise<Model>> },
  options: CoachOptions,
): Promise<Performer> {
  const { environment, budget } = parts;
  const { agentAt, ...actors } = await connectActors(choice, options, {
    ...parts,
    sandbox: environment.sandbox,
  });
  const agent = agentAt(0);
  const room = isCliName(choice.agent) && (await largeRollout(choice));
  const throttle = createThrottle();
  return {
    ...actors,
    agent: { name: agent.name, skillsFolder: agent.skillsFolder },
    // A rollout of one reply is kept as soon as that reply would be.
    showsReplies: (task) => !room && (choice.agent !== "chat" || Boolean(task.replies?.length)),
    perform(order, { through }) {
      const run = () =>
        executeHere(order, { agent: agentAt(order.temperature, through), environment }, options);
      if (!room) return run();
      // A CLI retries its own requests. If it gave up on a rate limit, fewer should run at once.
      return throttle.run(async (strained) => {
        const rollout = await budget.hold(`${choice.agent} ${choice.agentModel}`, room, run);
        if (/ failed: (429|503|529) /.test(rollout.error ?? "")) strained();
        return rollout;
      }, options.signal);
    },
    findUnmetNeeds: (skill, tasks) => unmetNeeds({ skill, tasks, agent }, environment),
  };
}
