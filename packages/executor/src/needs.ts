import { type Sandbox, type Skill, shellQuote, type Task, unique } from "@skills-coach/core";
import { inWorkspace } from "@skills-coach/sandbox";
import { codexSettingsOf, frontmatterOf } from "@skills-coach/skill-files";
import * as z from "zod";
import type { Agent } from "./agent.js";

const names = z.array(z.string()).catch([]);
const requiresSchema = z.object({ bins: names, anyBins: names, env: names });
const openclawSchema = z.object({ openclaw: z.object({ os: names, requires: requiresSchema.optional() }) });
const codexSchema = z.object({
  dependencies: z.object({ tools: z.array(z.object({ type: z.string(), value: z.string() })) }),
});

/** What a skill says that it needs, in OpenClaw's metadata and in Codex's agents/openai.yaml. */
function declaredNeeds(skill: Skill) {
  const openclaw = openclawSchema.safeParse(frontmatterOf(skill).metadata).data?.openclaw;
  const tools = codexSchema.safeParse(codexSettingsOf(skill)).data?.dependencies.tools ?? [];
  const servers = tools.filter(({ type }) => type === "mcp").map(({ value }) => value);
  return { bins: [], anyBins: [], env: [], ...openclaw?.requires, os: openclaw?.os ?? [], servers };
}

/** Why the skill, and each of the tasks, can't run here. It costs nothing, so it comes before anything that does. */
export async function findUnmetNeeds(
  input: {
    skill: Skill;
    tasks: readonly Task[];
    agent: Pick<Agent, "name" | "skillsFolder">;
    granted: readonly string[];
  },
  deps: { sandbox(): Promise<Sandbox> },
): Promise<{ skill: string[]; tasks: Map<Task, string> }> {
  const { tasks, agent, granted } = input;
  const needs = declaredNeeds(input.skill);
  const programs = unique([...needs.bins, ...needs.anyBins, ...tasks.flatMap((task) => task.requires ?? [])]);
  let missing = programs;
  if (agent.skillsFolder && programs.length > 0) {
    const command = programs
      .map((name) => `command -v -- ${shellQuote(name)} >/dev/null || echo ${shellQuote(name)}`)
      .join("\n");
    const sandbox = await deps.sandbox();
    const { stdout } = await inWorkspace(new Map(), (workspace) =>
      sandbox.run({ command, workspace, timeoutMs: 30_000 }),
    );
    missing = stdout.split("\n");
  }
  const lacks = (name: string) => missing.includes(name);
  const absent = agent.skillsFolder ? "is not installed" : `the ${agent.name} agent can't run`;
  const stubbed = tasks.flatMap((task) => task.tools ?? []).map(({ server }) => server);
  const skill = [
    ...needs.bins.filter(lacks).map((name) => `it needs ${name}, which ${absent}`),
    ...(needs.anyBins.length > 0 && needs.anyBins.every(lacks)
      ? [`it needs one of ${needs.anyBins.join(", ")}`]
      : []),
    ...needs.env
      .filter((name) => !granted.includes(name))
      .map((name) => `it needs ${name}: set it, and name it under sandbox.variables`),
    ...(needs.os.length > 0 && !needs.os.includes(process.platform)
      ? [`it runs only on ${needs.os.join(", ")}`]
      : []),
    ...needs.servers
      .filter((name) => !stubbed.includes(name))
      .map((name) => `it needs the MCP server ${name}: give a case stub tools for it`),
  ];

  function taskNeed(task: Task): string | undefined {
    const usesFiles = task.checks.some(
      (check) => ("path" in check && check.path) || check.type.startsWith("tool_"),
    );
    if (!agent.skillsFolder && (task.setup?.length || task.tools?.length || usesFiles))
      return `it needs tools, and the ${agent.name} agent has none`;
    const program = task.requires?.find(lacks);
    return program && `it needs ${program}, which ${absent}`;
  }
  const unmet = tasks.map((task) => [task, taskNeed(task)] as const);
  return { skill, tasks: new Map(unmet.flatMap(([task, need]) => (need ? [[task, need]] : []))) };
}
