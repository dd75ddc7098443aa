import { clis, isCliName } from "@skills-coach/agent-clis";
import { type Model, noUsage, triggerTask } from "@skills-coach/core";
import { builtinAgent, chatAgent, execute } from "@skills-coach/executor";
import { digest } from "@skills-coach/run-manager";
import manifest from "../../package.json" with { type: "json" };
import type { ModelChoice } from "../model-choice.js";

export const { version } = manifest;

/** What the built-in agents say to a model. Nothing is sent. */
async function firstRequestOf(name: "builtin" | "chat"): Promise<unknown> {
  let first: unknown;
  const recorder: Model = {
    id: "",
    async complete({ system, tools, messages }) {
      first ??= [system, tools, messages];
      return { message: { role: "assistant", text: ".", toolCalls: [] }, cutOff: false, usage: noUsage };
    },
  };
  const agent = (name === "chat" ? chatAgent : builtinAgent)(recorder, {
    temperature: 0,
    maxTokens: 1,
    maxTurns: 1,
  });
  const task = triggerTask({ id: "", prompt: ".", shouldTrigger: true });
  await execute({ skill: null, task, trial: 0 }, { agent, sandbox: () => Promise.reject(), timeoutMs: 1000 });
  return first;
}

/** Tells builds apart by their version, and within one version by what they tell the agent. */
export async function buildOf(agent: ModelChoice["agent"]): Promise<string> {
  const launch = { skills: [], servers: [], followUp: false, asModel: false, web: false };
  const said = isCliName(agent) ? clis[agent].script(launch, "anthropic") : await firstRequestOf(agent);
  return `${version} (${digest(said).slice(0, 8)})`;
}
