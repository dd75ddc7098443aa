import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  CoachError,
  isCoachError,
  messageOf,
  noUsage,
  parseInput,
  type Skill,
  type Task,
} from "@skills-coach/core";
import type { Budget } from "@skills-coach/models";
import { serveJobs } from "@skills-coach/queue";
import { redact } from "@skills-coach/redactor";
import { digest } from "@skills-coach/run-manager";
import { openSandbox } from "@skills-coach/sandbox";
import { hashTree, makeScratch, skillFromFiles, writeTree } from "@skills-coach/skill-files";
import { type Connections, noConnections } from "../actors.js";
import { isStated } from "../config/load.js";
import { type Environment, openEnvironment } from "../environment.js";
import type { CoachOptions } from "../options.js";
import { localPerformer, type Performer } from "../performer.js";
import { knownSecrets } from "../secrets.js";
import { openBudget } from "../spending.js";
import { version } from "./build.js";
import { keptWhileUsed } from "./kept-while-used.js";
import {
  type Answer,
  type Description,
  type Job,
  jobSchema,
  type SentSkill,
  type SentTask,
  type Setting,
  type Work,
} from "./messages.js";
import { configFor } from "./terms.js";

export interface WorkerOptions extends Pick<CoachOptions, "config" | "trust" | "env" | "onEvent"> {
  /** The queue's address. */
  url: string;
}

/** What a worker keeps ready for one run's skill and models. */
interface Post {
  environment: Environment;
  description: Description;
  performerWith(budget: Budget): Promise<Performer>;
}

const skillOf = ({ name, folder, files }: SentSkill): Skill => ({ ...skillFromFiles(folder, files), name });

const taskOf = (task: SentTask): Task => ({
  ...task,
  title: task.id,
  kind: "standard",
  origin: "author",
  checks: [],
});

async function carryOut(work: Work, post: Post, budget: Budget): Promise<unknown> {
  if (work.type === "describe") return post.description;
  const performer = await post.performerWith(budget);
  if (work.type === "needs") return performer.findUnmetNeeds(skillOf(work.skill), work.tasks.map(taskOf));
  if (work.type === "ask") return performer.model.complete(work);
  budget.startRollout();
  const order = {
    ...work,
    skill: work.skill && skillOf(work.skill),
    others: work.others.map(skillOf),
    task: taskOf(work.task),
  };
  return performer.perform(order, { key: "" });
}

/** Serves rollouts and questions from a queue, with this machine's keys and sandbox, until it is closed. */
export async function startWorker(options: WorkerOptions): Promise<{ close(): Promise<void> }> {
  const { config, trust, env, onEvent } = options;
  const notice = (message: string) => onEvent?.({ type: "notice", message });
  const known = knownSecrets(options);
  // A worker lasts for many runs, so the default cap of one run is not its own.
  const mostCost = isStated(config, "budget.max_cost") ? config.budget.max_cost : Infinity;
  const owners = openBudget({ config: { ...config, budget: { ...config.budget, max_cost: mostCost } } });
  const sessions = keptWhileUsed<Connections>(() => {});
  const posts = keptWhileUsed<{ dir: string; ready: Promise<Post> }>(({ dir, ready }) => {
    ready.then(({ environment }) => environment.close()).catch(() => {});
    rmSync(dir, { recursive: true, force: true });
  });

  async function openPost(setting: Setting, dir: string, connections: Connections): Promise<Post> {
    const own = {
      ...options,
      path: dir,
      trust: trust && setting.trust,
      config: await configFor(setting, options),
    };
    if (setting.packages.size > 0) writeTree(join(dir, "node_modules"), setting.packages);
    const environment = openEnvironment({ ...skillOf(setting.skill), dir }, dir, own);
    const performerWith = (budget: Budget) =>
      localPerformer(setting.models, { environment, budget, connections }, own);
    const { agent, identity, modelEndpoint } = await performerWith(owners);
    if (agent.skillsFolder) await environment.sandbox();
    const message = `Serving ${setting.skill.name} with the ${agent.name} agent on ${setting.models.agentModel}.`;
    onEvent?.({ type: "note", message });
    const description = {
      agent,
      identity: digest([setting.build, identity]),
      modelEndpoint: digest(modelEndpoint),
      baseUrl: digest(own.config.base_url ?? ""),
      // The packages are written anew here for each run, so their content counts and not their times.
      tools: agent.skillsFolder
        ? digest([environment.fingerprint({ packages: false }), hashTree(setting.packages)])
        : undefined,
    };
    return { environment, description, performerWith };
  }

  function atPost<T>(setting: Setting, work: (post: Post) => Promise<T>): Promise<T> {
    const key = digest({
      ...setting,
      skill: hashTree(setting.skill.files),
      packages: hashTree(setting.packages),
    });
    const open = (connections: Connections) => () => {
      const dir = makeScratch();
      return { dir, ready: openPost(setting, dir, connections) };
    };
    return sessions.use(setting.session, noConnections, (connections) =>
      posts.use(key, open(connections), async ({ ready }) => work(await ready)),
    );
  }

  async function serve({ setting, expected, work }: Job, budget: Budget) {
    return atPost(setting, async (post) => {
      const differs = (["identity", "modelEndpoint", "baseUrl"] as const).some(
        (key) => expected[key] !== undefined && expected[key] !== post.description[key],
      );
      if (differs)
        throw new CoachError("model", "Its agent or its model's server is another than the run's.");
      const value = await carryOut(work, post, budget);
      return { value, tools: post.description.tools, isUnconfined: post.environment.kind() === "none" };
    });
  }

  async function handle(payload: unknown, { id, name }: Answer["worker"]): Promise<Answer> {
    let budget: ReturnType<Budget["within"]> | undefined;
    const about = () => ({ worker: { id, name }, spent: budget?.spend().usage ?? noUsage });
    try {
      const job = parseInput(jobSchema, payload, "It can't read the job; run one version everywhere");
      budget = owners.within(job.allowance);
      return { ...(await serve(job, budget)), ...about() };
    } catch (error) {
      if (budget?.isSpent()) return { needsMoreRoom: true, ...about() };
      const message = redact(messageOf(error), { known, patterns: false });
      notice(message);
      const kind = isCoachError(error) ? error.kind : "outage";
      return { error: { kind, message: `On the worker ${name}: ${message}` }, ...about() };
    }
  }

  await openSandbox({ env }).catch(() =>
    notice(
      `No sandbox works here, so it serves an agent with tools ${trust ? "only to runs that have --trust too" : "to no run"}.`,
    ),
  );
  const { close } = await serveJobs(
    { url: options.url, slots: config.execution.concurrency, version },
    { handle, onEvent },
  );
  return { close: () => close().finally(posts.closeAll) };
}
