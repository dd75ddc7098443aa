import { addUsage, type Message, type Model, type Skill } from "@skills-coach/core";
import type { Agent } from "./agent.js";
import { callTool, toolDefinitions } from "./tools.js";

function systemPrompt({ name, description }: Skill): string {
  return `You carry out the user's request in a working folder, using the tools. Nobody can answer questions, so decide for yourself. When you are done, reply with your final answer and call no tool.

These skills are installed. If one fits the request, call load_skill before anything else, and follow what it says.
- ${name}: ${description}`;
}

/** A small tool loop. As in real agents, only the skill's name and description show until it is loaded. */
export function builtinAgent(
  model: Model,
  settings: { temperature: number; maxTokens: number; maxTurns: number },
): Agent {
  const { maxTurns, ...sampling } = settings;
  return {
    name: "builtin",
    hasTools: true,
    async perform(session) {
      const { skill, task, progress, signal } = session;
      const files = [...task.files.keys()].slice(0, 50);
      const listing = files.length > 0 ? `\n\nIn the working folder: ${files.join(", ")}` : "";
      const messages: Message[] = [{ role: "user", text: task.prompt + listing }];
      for (let turn = 0; turn < maxTurns; turn++) {
        const request = {
          system: systemPrompt(skill),
          messages: [...messages],
          tools: toolDefinitions,
          ...sampling,
          signal,
        };
        const { message, usage } = await model.complete(request);
        progress.usage = addUsage(progress.usage, usage);
        progress.answer = message.text;
        if (message.text) progress.transcript.push({ type: "message", text: message.text });
        if (message.toolCalls.length === 0) return;
        messages.push(message);
        for (const call of message.toolCalls) {
          const { output, failed } = await callTool(call, session);
          progress.transcript.push({ type: "tool", tool: call.name, input: call.input, output, failed });
          if (progress.status === "timeout") return;
          messages.push({ role: "tool", callId: call.id, text: output, failed });
        }
      }
      progress.status = "out_of_turns";
    },
  };
}
