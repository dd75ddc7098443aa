import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { type BatchResult, CoachError, isCoachError, parseInput, unique } from "@skills-coach/core";
import { type FoundSkill, findSkills, isWithin } from "@skills-coach/skill-files";
import { type Config, configSchema } from "../config/schema.js";
import { outsideSkill, runsDirectory } from "../locations.js";
import { chooseModels, type ModelChoice, needsAgent } from "../model-choice.js";
import type { EvalOptions } from "../options.js";
import { changedSince } from "./changed.js";

export interface BatchOptions extends EvalOptions {
  kind: BatchResult["kind"];
  /** Only the skills with a file that changed since this git ref. */
  changedSince?: string;
  /** Each agent is tried on each model. */
  agents?: readonly string[];
  agentModels?: readonly string[];
}

export interface Setup {
  title: string;
  config: Config;
  models: ModelChoice | null;
}

export interface BatchPlan {
  skills: FoundSkill[];
  setups: Setup[];
  runsDir: string;
}

function isFolderOfSkills(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return false;
  return !readdirSync(path).some((name) => /^skill\.md$/i.test(name));
}

/** Whether the options ask for more than one skill on one agent and model. */
export function isBatch({ path, changedSince, agents = [], agentModels = [] }: BatchOptions): boolean {
  return (
    Boolean(changedSince) ||
    unique(agents).length > 1 ||
    unique(agentModels).length > 1 ||
    isFolderOfSkills(path)
  );
}

/** An agent that can't run on a model is left out of the matrix, unless nothing is left. */
function setupsOf(options: BatchOptions): Setup[] {
  const { config, agents = [], agentModels = [], onEvent } = options;
  const pairs = unique(agents.length > 0 ? agents : [config.agent]).flatMap((agent) =>
    unique(agentModels.length > 0 ? agentModels : [config.agent_model]).map((agent_model) => ({
      agent: parseInput(configSchema.shape.agent, agent, "--agent"),
      agent_model,
    })),
  );
  const setups: Setup[] = [];
  const refusals: CoachError[] = [];
  for (const pair of pairs) {
    try {
      // One judge for all, or the columns could not be compared.
      const own = { ...config, ...pair, model: config.model ?? setups[0]?.models?.model };
      const models = chooseModels({ ...options, config: own });
      setups.push({ title: models ? `${models.agent} on ${models.agentModel}` : "", config: own, models });
    } catch (error) {
      if (!isCoachError(error) || !error.message.includes("can't run on")) throw error;
      refusals.push(error);
    }
  }
  if (setups.length === 0) throw refusals[0];
  for (const { message } of refusals)
    onEvent?.({ type: "notice", message: `${message.split(". ")[0]}, so that pair is left out.` });
  return setups;
}

function checkOptions(
  { cases, evalsPath, tasksDir, runGroup }: BatchOptions,
  { skills, setups }: BatchPlan,
): void {
  const [single] =
    Object.entries({ "--case": cases, "--evals": evalsPath, "--tasks": tasksDir }).find(
      ([, value]) => value,
    ) ?? [];
  if (single && skills.length > 1)
    throw new CoachError("input", `${single} goes with one skill, not with a folder of them.`);
  if (runGroup && setups.length > 1)
    throw new CoachError("input", "A run group holds one agent on one model.");
}

/** Which skills run on which setups. It reads no skill, and spends nothing. */
export async function planBatch(options: BatchOptions): Promise<BatchPlan> {
  const { path, config, onEvent } = options;
  const many = isFolderOfSkills(path);
  const unreadable = (folder: string) =>
    onEvent?.({ type: "notice", message: `${folder} can't be read, so it was not searched.` });
  const found = findSkills([path], { onUnreadable: unreadable }).filter(({ parent }) => many || !parent);
  const runsDir = runsDirectory(config, found.find(({ dir }) => isWithin(dir, process.cwd()))?.dir);
  const realRunsDir = existsSync(runsDir) ? realpathSync(runsDir) : runsDir;
  // Optimized copies and the fixtures of evals look like skills too.
  const isCopy = (dir: string) => isWithin(realRunsDir, dir) && !isWithin(realRunsDir, realpathSync(path));
  let skills = found.filter(
    ({ dir, parent }) => !isCopy(dir) && !(parent && isWithin(join(parent, "evals"), dir)),
  );
  if (skills.length === 0)
    throw new CoachError("input", `${path} has no SKILL.md, and no folder in it has one.`);
  for (const { dir } of skills) outsideSkill(dir, runsDir);
  if (options.changedSince) {
    const changed = (await changedSince(many ? path : (skills[0]?.dir ?? path), options.changedSince)).files;
    skills = skills.filter(({ dir }) =>
      changed.some((file) => file === dir || file.startsWith(join(dir, "/"))),
    );
  }
  const plan = { skills, setups: setupsOf(options), runsDir };
  if (options.kind !== "coach" && skills.length > 0 && !plan.setups[0]?.models) throw needsAgent();
  checkOptions(options, plan);
  return plan;
}

/** The options of one skill on one setup. Its reports are the batch's to copy. */
export function memberOptions(
  options: BatchOptions,
  { runsDir }: BatchPlan,
  skill: FoundSkill,
  { config }: Setup,
): EvalOptions {
  const { against, path } = options;
  const isFolder = against !== undefined && existsSync(against) && isFolderOfSkills(path);
  const counterpart = isFolder ? join(against, relative(path, skill.path)) : undefined;
  return {
    ...options,
    path: skill.path,
    config: { ...config, output: { ...config.output, runs_directory: runsDir } },
    // A skill that the other folder lacks is new, and is compared with no skill.
    against: counterpart && !existsSync(counterpart) ? undefined : (counterpart ?? against),
    ...{ resume: undefined, onRun: undefined, junitFile: undefined, summaryFile: undefined },
  };
}
