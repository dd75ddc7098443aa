import { addUsage, type Message, type Model } from "@skills-coach/core";
import type { Agent, AgentSession } from "./agent.js";
import { callTool, toolsFor } from "./tools.js";

function systemPrompt({ installed }: AgentSession): string {
  const skills = installed.map(({ skill }) => `- ${skill.name}: ${skill.description}`).sort();
  return `You carry out the user's request in a working folder, using the tools. Ask a question only if you can't go on without the answer. When you are done, reply with your final answer and call no tool.

If one of the installed skills fits the request, call load_skill before anything else, and follow what it says. The installed skills:
${skills.join("\n") || "none"}`;
}

/** A small tool loop. As in real agents, only a skill's name and description show until it is loaded. */
export function builtinAgent(
  model: Model,
  settings: { temperature: number; maxTokens: number; maxTurns: number },
): Agent {
  const { maxTurns, ...sampling } = settings;
  return {
    name: "builtin",
    skillsFolder: ".agents/skills",
    async perform(session) {
      const { task, progress, signal } = session;
      const files = [...task.files.keys()].slice(0, 50);
      const listing = files.length > 0 ? `\n\nIn the working folder: ${files.join(", ")}` : "";
      const messages: Message[] = [{ role: "user", text: task.prompt + listing }];
      const tools = toolsFor(session);
      const request = {
        system: systemPrompt(session),
        tools: tools.map(({ definition }) => definition),
        ...sampling,
        signal,
      };
      for (let turn = 0; turn < (task.maxTurns ?? maxTurns); turn++) {
        const { message, usage } = await model.complete({ ...request, messages: [...messages] });
        progress.usage = addUsage(progress.usage, usage);
        progress.answer = message.text;
        if (message.text) progress.transcript.push({ type: "message", text: message.text });
        messages.push(message);
        if (message.toolCalls.length === 0) {
          const text = session.nextReply();
          if (text === undefined) return;
          messages.push({ role: "user", text });
        }
        for (const call of message.toolCalls) {
          const { output, failed } = await callTool(tools, call, session);
          progress.transcript.push({ type: "tool", tool: call.name, input: call.input, output, failed });
          if (progress.status === "timeout" || session.isSettled()) return;
          messages.push({ role: "tool", callId: call.id, text: output, failed });
        }
      }
      progress.status = "out_of_turns";
    },
  };
}
