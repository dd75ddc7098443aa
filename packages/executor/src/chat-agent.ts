import { addUsage, type Message, type Model } from "@skills-coach/core";
import { showTree } from "@skills-coach/skill-files";
import type { Agent } from "./agent.js";

/** No tools: the skills' text is in the system prompt, and the task's files are in the message. */
export function chatAgent(model: Model, settings: { temperature: number; maxTokens: number }): Agent {
  return {
    name: "chat",
    skillsFolder: null,
    async perform({ installed, task, progress, signal, loaded, nextReply }) {
      const instructions = installed.map(({ skill }) => skill.body).join("\n\n");
      const system =
        installed.length > 0
          ? `Do what the user asks, following these instructions.\n\n${instructions}`
          : "Do what the user asks.";
      for (const { skill } of installed) loaded(skill);
      const messages: Message[] = [];
      const opening = [task.prompt, showTree(task.files, 100_000)].filter(Boolean).join("\n\n");
      for (let text: string | undefined = opening; text !== undefined; text = nextReply()) {
        messages.push({ role: "user", text });
        const { message, usage } = await model.complete({
          system,
          messages: [...messages],
          ...settings,
          signal,
        });
        messages.push(message);
        progress.transcript.push({ type: "message", text: message.text });
        Object.assign(progress, { answer: message.text, usage: addUsage(progress.usage, usage) });
      }
    },
  };
}
