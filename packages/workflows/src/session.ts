import type { Model, Skill } from "@skills-coach/core";
import type { Resumable } from "@skills-coach/run-manager";
import { defaultMaxRollouts } from "./config/schema.js";
import { openEnvironment } from "./environment.js";
import { outsideSkill, runsDirectory } from "./locations.js";
import type { ModelChoice } from "./model-choice.js";
import type { CoachOptions } from "./options.js";
import { localPerformer } from "./performer.js";
import { openPool, type Pool } from "./pool.js";
import { createRecorder, type Recorder } from "./recorder.js";
import { createRollouts } from "./rollouts.js";

export type Session = Awaited<ReturnType<typeof openSession>>;

interface Setting {
  skill: Skill & { dir: string };
  models: ModelChoice | null;
  /** Whether there are commands to run even if the agent has no tools. */
  runsCommands?: boolean;
  /** The cap when the config sets none. */
  defaultMaxRollouts?: number;
  resumed?: Resumable;
}

function journaling(model: Model, { journal }: Recorder): Model {
  return {
    id: model.id,
    async complete(request) {
      const reply = await model.complete(request);
      const { message, usage } = reply;
      journal({ type: "reply", model: model.id, purpose: request.output?.name, text: message.text, usage });
      return reply;
    },
  };
}

async function openSession(setting: Setting, pool: Pool, options: CoachOptions) {
  const { skill, models } = setting;
  const { runsDir, cache, connections } = pool;
  const maxRollouts = options.config.budget.max_rollouts ?? setting.defaultMaxRollouts ?? defaultMaxRollouts;
  const name = options.member?.name ?? "";
  const checkpoint = pool.checkpoints.part(name);
  const budget = pool.budget.part(maxRollouts);
  budget.restore(checkpoint.paidBefore());
  const recorder = createRecorder(checkpoint, budget);
  const environment = openEnvironment(skill, runsDir, options);

  async function connect(choice: ModelChoice) {
    const dispatcher = await pool.dispatcher();
    if (!dispatcher) return localPerformer(choice, { environment, budget, connections }, options);
    const { remotePerformer } = await import("./remote/performer.js");
    const slots = () => pool.limit.concurrency;
    return remotePerformer(choice, { skill, name, environment, dispatcher, budget, slots }, options);
  }
  const performer = models && (await connect(models));
  const journaled = performer && journaling(performer.model, recorder);
  const judge =
    performer && journaled && cache ? cache.remembering(journaled, performer.modelEndpoint) : journaled;
  return {
    ...{ performer, budget, environment, runsDir, maxRollouts, pool, recorder },
    model: journaled && recorder.recording(journaled),
    agent: performer?.agent,
    ...createRollouts({ performer, judge, budget, pool, environment, recorder }, options),
  };
}

/** Connects the models, the agent and the sandbox, and fails before `work` starts if one that is needed is missing. */
export async function inSession<T>(
  setting: Setting,
  options: CoachOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const { config, member, queue } = options;
  const runsDir = outsideSkill(setting.skill.dir, runsDirectory(config, setting.skill.dir));
  const pool = member?.pool ?? openPool(runsDir, setting.resumed, options);
  let session: Session | undefined;
  try {
    session = await openSession(setting, pool, options);
    if (setting.runsCommands || (session.agent?.skillsFolder && !queue)) await session.environment.sandbox();
    return await work(session);
  } finally {
    session?.environment.close();
    session?.budget.close();
    if (!member) await pool.close();
  }
}
