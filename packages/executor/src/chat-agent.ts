import type { Model } from "@skills-coach/core";
import { showTree } from "@skills-coach/skill-files";
import type { Agent } from "./agent.js";

/** One turn, with the skill's text as the system prompt and the task's files in the message. */
export function chatAgent(model: Model, settings: { temperature: number; maxTokens: number }): Agent {
  return {
    name: "chat",
    hasTools: false,
    async perform({ skill, task, progress, signal }) {
      const text = [task.prompt, showTree(task.files, 100_000)].filter(Boolean).join("\n\n");
      const system = `Follow these instructions.\n\n${skill.body}`;
      const { message, usage } = await model.complete({
        system,
        messages: [{ role: "user", text }],
        ...settings,
        signal,
      });
      progress.transcript.push({ type: "message", text: message.text });
      Object.assign(progress, { answer: message.text, skillLoaded: true, usage });
    },
  };
}
