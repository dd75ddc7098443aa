import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { CatalogTask, FileTree, Rollout, Sandbox, Skill, Task } from "@skills-coach/core";
import { execute } from "@skills-coach/executor";
import { type Budget, keyVariables } from "@skills-coach/models";
import { openSandbox } from "@skills-coach/sandbox";
import type { WorkspaceSkills } from "@skills-coach/self-qa";
import { decode, isText, textTree } from "@skills-coach/skill-files";
import { connectActors } from "../actors.js";
import { providerOf } from "../model-choice.js";
import { openRouterEnv } from "./keys.js";
import type { SelfQaOptions } from "./options.js";
import type { SelfQaPlan } from "./plan.js";

interface Dependencies {
  budget: Budget;
  skills: WorkspaceSkills;
  mask(text: string): string;
  /** As YYYY-MM-DD. The tasks speak of "the latest" and "the past year". */
  today: string;
}

/** Who the agent is. Its memory and its notes on the user stay out. */
function personaFiles({ workspace, identity }: SelfQaPlan): FileTree {
  const read = (name: string) =>
    existsSync(join(workspace, name)) && decode(readFileSync(join(workspace, name)));
  const texts = {
    ...{ "IDENTITY.md": identity.identity, "SOUL.md": identity.soul },
    ...{ "AGENTS.md": read("AGENTS.md"), "CLAUDE.md": read("CLAUDE.md") },
  };
  return textTree(
    Object.fromEntries(Object.entries(texts).flatMap(([name, text]) => (text ? [[name, text]] : []))),
  );
}

function maskedContent(content: Buffer, mask: (text: string) => string): Buffer {
  const text = decode(content);
  return mask(text) === text ? content : Buffer.from(mask(text));
}

function masked(files: FileTree, mask: (text: string) => string): FileTree {
  return new Map(
    [...files].map(([path, file]) => [
      path,
      isText(file.content) ? { ...file, content: maskedContent(file.content, mask) } : file,
    ]),
  );
}

async function sandboxFor({ workspace }: SelfQaPlan, options: SelfQaOptions): Promise<Sandbox> {
  const { config, trust, web = true, env = process.env, onEvent } = options;
  const { hosts, variables } = config.sandbox;
  // A variable that was granted for some other skill must not meet a stranger's skill and the open web unasked.
  const opensWeb = web && hosts.length === 0;
  if (opensWeb && variables.length > 0) {
    const message = `The agent gets sandbox.variables only if sandbox.hosts says where it may go. "*" is the public web.`;
    onEvent?.({ type: "notice", message });
  }
  const reach = opensWeb ? ["*"] : hosts;
  const sandbox = await openSandbox({
    ...{ trust, env, hidden: [workspace] },
    hosts: web ? reach : [],
    variables: opensWeb ? [] : variables.filter((name) => !keyVariables.includes(name)),
  });
  if (sandbox.kind === "none")
    onEvent?.({
      type: "notice",
      message: "No sandbox works here. As --trust allows, staged skills run unconfined.",
    });
  return sandbox;
}

/** The agent answers in a fresh copy of its skills and persona each time, so it can't write to the real workspace. */
export async function connectAgent(plan: SelfQaPlan, options: SelfQaOptions, deps: Dependencies) {
  const { config, web = true, signal } = options;
  const { budget, skills, mask, today } = deps;
  let opening: Promise<Sandbox> | undefined;
  const sandbox = () => (opening ??= sandboxFor(plan, options));
  const onOpenRouter = providerOf(plan.models.agentModel) === "openrouter";
  const env = onOpenRouter ? openRouterEnv(options, options.providerUrl) : options.env;
  const actors = await connectActors(plan.models, { ...options, env }, { budget, sandbox });
  const agent = actors.agentAt(config.training_free_grpo.temperature_eval);
  if (agent.skillsFolder) await sandbox();

  const files = masked(personaFiles(plan), mask);
  const copies = new Map<Skill, Skill>();
  function copyOf(skill: Skill): Skill {
    const copy = copies.get(skill) ?? { ...skill, body: mask(skill.body), files: masked(skill.files, mask) };
    copies.set(skill, copy);
    return copy;
  }

  return function answer({ id, title, prompt }: CatalogTask, staged: Skill | null): Promise<Rollout> {
    budget.startRollout();
    // A stranger's skill may have the web or the workspace's files, and never both.
    const isBare = staged !== null && web;
    const task: Task = {
      ...{ id, title, files: isBare ? new Map() : files, kind: "standard", origin: "author", checks: [] },
      prompt: `${prompt}\n\nToday is ${today}.`,
    };
    return execute(
      { skill: staged, others: isBare ? [] : skills.skills.map(copyOf), task, trial: 0 },
      { agent, sandbox, signal, web, timeoutMs: plan.timeoutSeconds * 1000, strictTime: true },
    );
  };
}
