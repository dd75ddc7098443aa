import { mkdtempSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import {
  CoachError,
  isCoachError,
  type Model,
  messageOf,
  parseInput,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { createBudget, keyVariables, parseModelId } from "@skills-coach/models";
import { serveJobs } from "@skills-coach/queue";
import { redact } from "@skills-coach/redactor";
import { digest, storeRollout } from "@skills-coach/run-manager";
import { hashTree, skillFromFiles } from "@skills-coach/skill-files";
import type { Config } from "../config/schema.js";
import { type Environment, openEnvironment } from "../environment.js";
import type { CoachOptions } from "../options.js";
import { localPerformer, type Performer } from "../performer.js";
import { keptWhileUsed } from "./kept-while-used.js";
import { jobSchema, type SentSkill, type SentTask, type Setting, type Work } from "./messages.js";
import type { Description } from "./performer.js";

export interface WorkerOptions extends Pick<CoachOptions, "config" | "trust" | "env" | "onEvent"> {
  /** The queue's address. */
  url: string;
}

const skillOf = ({ name, folder, files }: SentSkill): Skill => ({ ...skillFromFiles(folder, files), name });

const taskOf = (task: SentTask): Task => ({
  ...task,
  title: task.id,
  kind: "standard",
  origin: "author",
  checks: [],
});

/** The run says how its rollouts go. What they may reach is for the worker's owner to say. */
function configFor(
  { execution, sandbox, baseUrl }: Setting,
  { config, env = process.env }: WorkerOptions,
): Config {
  const refused = [
    ...(["hosts", "variables"] as const).flatMap((list) =>
      sandbox[list]
        .filter((name) => !config.sandbox[list].includes(name))
        .map((name) => `${name} under sandbox.${list}`),
    ),
    ...(execution.auto_install_deps && !config.execution.auto_install_deps
      ? ["execution.auto_install_deps"]
      : []),
  ];
  if (refused.length > 0) throw new CoachError("sandbox", `Its config does not have ${refused.join(", ")}.`);
  // A key for a local server goes only to the worker's own address.
  const offered = env[parseModelId("local/any").keyVariable] ? undefined : baseUrl;
  return {
    ...config,
    execution,
    sandbox,
    base_url: config.base_url ?? (env.SKILLS_COACH_BASE_URL || offered),
  };
}

async function carryOut(work: Work, performer: Performer): Promise<unknown> {
  switch (work.type) {
    case "describe": {
      const { modelEndpoint, agent, identity } = performer;
      return {
        modelEndpoint: digest(modelEndpoint),
        agent,
        identity: digest(identity),
      } satisfies Description;
    }
    case "needs":
      return performer.findUnmetNeeds(skillOf(work.skill), work.tasks.map(taskOf));
    case "ask":
      return performer.model.complete(work);
    case "rollout": {
      const order = {
        ...work,
        skill: work.skill && skillOf(work.skill),
        others: work.others.map(skillOf),
        task: taskOf(work.task),
      };
      return storeRollout(await performer.perform(order, { key: "" }));
    }
  }
}

/** Serves rollouts and questions from a queue, with this machine's keys and sandbox, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<{ close(): Promise<void> }> {
  const { config, env = process.env, onEvent } = options;
  const known = [...keyVariables, ...config.sandbox.variables].flatMap((name) => env[name] || []);
  const withoutSecrets = (text: string) => redact(text, { known, patterns: false });
  // A skill that arrives has no folder here. This empty one stands in for it.
  const dir = mkdtempSync(join(tmpdir(), "skills-coach-"));
  process.once("exit", () => rmSync(dir, { recursive: true, force: true }));
  const sessions = keptWhileUsed<Map<string, Promise<Model>>>(() => {});
  const performers = keptWhileUsed<{ environment: Environment; ready: Promise<Performer> }>(
    ({ environment }) => environment.close(),
  );

  function openPerformer(setting: Setting, connections: Map<string, Promise<Model>>) {
    const own = { ...options, path: dir, config: configFor(setting, options) };
    const environment = openEnvironment({ ...skillOf(setting.skill), dir }, dir, own);
    // The run holds the caps, since it alone sees what all the workers spend.
    const most = Number.POSITIVE_INFINITY;
    const budget = createBudget({ maxCostUsd: most, maxTokens: most, maxRollouts: most });
    async function connect(): Promise<Performer> {
      const performer = await localPerformer(setting.models, { environment, budget, connections }, own);
      if (performer.agent.skillsFolder) await environment.sandbox();
      return performer;
    }
    const { agent, agentModel } = setting.models;
    onEvent?.({
      type: "note",
      message: `Serving ${setting.skill.name} with the ${agent} agent on ${agentModel}.`,
    });
    return { environment, ready: connect() };
  }

  async function handle(payload: unknown): Promise<unknown> {
    try {
      const { setting, work } = parseInput(
        jobSchema,
        payload,
        "It can't read the job; run one version everywhere",
      );
      const key = digest({ ...setting, skill: hashTree(setting.skill.files) });
      const result = await sessions.use(
        setting.session,
        () => new Map(),
        (connections) =>
          performers.use(
            key,
            () => openPerformer(setting, connections),
            async ({ ready }) => carryOut(work, await ready),
          ),
      );
      return JSON.parse(withoutSecrets(JSON.stringify(result)));
    } catch (error) {
      const message = withoutSecrets(messageOf(error));
      onEvent?.({ type: "notice", message });
      throw new CoachError(
        isCoachError(error) ? error.kind : "outage",
        `On the worker ${hostname()}: ${message}`,
      );
    }
  }

  const { close } = await serveJobs(
    { url: options.url, slots: config.execution.concurrency },
    { handle, onEvent },
  );
  return { close: () => close().finally(performers.closeAll) };
}
