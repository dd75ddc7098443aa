import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type CatalogTask, CoachError, type TaskHistory, unique } from "@skills-coach/core";
import { cliOf } from "@skills-coach/models";
import {
  builtInCatalog,
  detectDomain,
  type Identity,
  readCatalog,
  readHistory,
  readIdentity,
  selectTasks,
} from "@skills-coach/self-qa";
import { chooseModels, type ModelChoice } from "../model-choice.js";
import { openRouterAddress } from "./keys.js";
import { type SelfQaOptions, settingsOf } from "./options.js";

export interface SelfQaPlan extends ReturnType<typeof settingsOf> {
  workspace: string;
  isOpenClaw: boolean;
  identity: Identity;
  domain: string;
  tasks: CatalogTask[];
  models: ModelChoice;
  judgeUrl: string;
}

function workspaceOf({ path }: SelfQaOptions): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new CoachError("input", `${path} is not a folder. Give the agent's workspace with --workspace.`);
  return resolve(path);
}

const catalogOf = ({ catalog, onEvent }: SelfQaOptions) =>
  catalog ? readCatalog(catalog, { onEvent }) : builtInCatalog;

function named(ids: readonly string[], catalog: readonly CatalogTask[]): CatalogTask[] {
  const wanted = unique(ids.map((id) => id.trim().toLowerCase()).filter(Boolean));
  if (wanted.length === 0) throw new CoachError("input", "--tasks needs at least one task's id.");
  return wanted.map((id) => {
    const task = catalog.find((known) => known.id === id);
    if (task) return task;
    const some = catalog.slice(0, 12).map((known) => known.id);
    throw new CoachError(
      "input",
      `There is no task ${id}. The catalog has ${some.join(", ")}${catalog[12] ? " and more" : ""}.`,
    );
  });
}

function domainOf(given: string | undefined, tasks: readonly CatalogTask[], identity: Identity): string {
  const domains = unique(tasks.flatMap(({ domain }) => domain ?? []));
  return given ?? (domains.length === 1 ? domains.join() : detectDomain(identity, domains));
}

function inDomain(domain: string, catalog: readonly CatalogTask[]): CatalogTask[] {
  const tasks = catalog.filter((task) => (task.domain ?? domain) === domain);
  if (tasks.length > 0) return tasks;
  const domains = unique(catalog.map((task) => task.domain)).join(", ");
  throw new CoachError("input", `No task is in the domain ${domain}. Choose one with --domain: ${domains}.`);
}

function modelsOf(options: SelfQaOptions, isOpenClaw: boolean): ModelChoice {
  const { config } = options;
  // A model that is a CLI's login can only be used by that CLI.
  const byDefault = isOpenClaw && !cliOf(config.agent_model ?? config.model ?? "") ? "openclaw" : undefined;
  const models = chooseModels({ ...options, config: { ...config, agent: config.agent ?? byDefault } });
  if (!models)
    throw new CoachError("input", "The agent needs a model to answer with. Name one with --model.");
  // Only the agent's model is needed: the judge is another.
  return { ...models, model: models.agentModel };
}

/** What a run would do. It writes nothing and sends nothing. */
export function planSelfQa(options: SelfQaOptions): SelfQaPlan {
  const settings = settingsOf(options);
  const workspace = workspaceOf(options);
  const identity = readIdentity(workspace);
  const isOpenClaw =
    (identity.identity ?? identity.soul) !== null || existsSync(join(workspace, ".openclaw"));
  const catalog = catalogOf(options);
  const asked = options.tasks && named(options.tasks, catalog);
  if (settings.domain) inDomain(settings.domain, catalog);
  const domain = domainOf(settings.domain, asked ?? catalog, identity);
  const tasks =
    asked ??
    selectTasks(
      inDomain(domain, catalog),
      readHistory(join(workspace, "memory"), catalog, options),
      settings,
    );
  return {
    ...{ ...settings, workspace, isOpenClaw, identity, domain, tasks },
    models: modelsOf(options, isOpenClaw),
    judgeUrl: openRouterAddress(options).url,
  };
}

/** Each task's scores over time. `domain` and `tasks` narrow it. */
export function selfQaHistory(options: SelfQaOptions): TaskHistory[] {
  const catalog = catalogOf(options);
  const history = readHistory(join(workspaceOf(options), "memory"), catalog, options);
  const ofDomain = options.domain ? inDomain(options.domain.toLowerCase(), catalog) : undefined;
  const wanted = options.tasks ? named(options.tasks, catalog) : ofDomain;
  return wanted ? history.filter(({ id }) => wanted.some((task) => task.id === id)) : history;
}
