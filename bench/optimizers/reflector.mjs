// Puts the simulated reflector's lessons into the form that each method asks for.
import { noUsage } from "../../packages/core/dist/index.js";
import { coachReply } from "./coach-reply.mjs";
import { lessonsIn } from "./sentences.mjs";

function rewrite(skill, lessons) {
  return lessons.reduce(
    (text, lesson) =>
      lesson.replaces ? text.replace(lesson.replaces, lesson.text) : `${text}\n${lesson.text}`,
    skill,
  );
}

/** The skill that a prompt shows, rebuilt from the lessons in it. */
function skillIn(world, text) {
  return [world.skill.split("\n")[0], ...new Set(lessonsIn(text).map(({ sentence }) => sentence))].join("\n");
}

function forSkillOpt(world, step, user) {
  if (step === "analyst_error") {
    const lessons = world.reflect(
      user.slice(user.indexOf("## Failed Trajectories")),
      user.slice(0, user.indexOf(" Budget\n")),
    );
    const edits = lessons.map(({ text, replaces }) =>
      replaces ? { op: "replace", target: replaces, content: text } : { op: "append", content: text },
    );
    return JSON.stringify({
      batch_size: 1,
      failure_summary: [],
      patch: { reasoning: "Rules are not followed.", edits },
    });
  }
  // Passes show no broken rule, and so give no idea.
  if (step === "analyst_success") return JSON.stringify({ batch_size: 1, patch: { edits: [] } });
  if (step === "ranking")
    return JSON.stringify({
      reasoning: "In order.",
      selected_indices: [...Array(Number(/budget=(\d+)/.exec(user)[1])).keys()],
    });
  // Merging keeps one edit for each rule.
  const edits = [...user.matchAll(/\{\s*"op":[^{}]*\}/g)].map(([edit]) => JSON.parse(edit));
  return JSON.stringify({
    reasoning: "Merged.",
    edits: [
      ...new Map(edits.map((edit) => [/rule-\d+/.exec(edit.content || edit.target)[0], edit])).values(),
    ],
  });
}

function replyTo(world, method, request) {
  if (method === "skills-coach") return coachReply(world, request);
  const { system } = request;
  const user = request.messages.at(-1).text;
  if (method.startsWith("SkillOpt")) return forSkillOpt(world, system, user);
  const skill = skillIn(world, user);
  const edited = rewrite(skill, world.reflect(user, skill));
  return `\`\`\`\n${edited}\n\`\`\``;
}

/** The world's reflector as a `Model`, at four characters a token. */
export function simulatedModel(world, method) {
  return {
    id: "simulated/reflector",
    async complete(request) {
      const text = replyTo(world, method, request);
      const prompt = request.system + request.messages.map((message) => message.text).join("");
      return {
        message: { role: "assistant", text, toolCalls: [] },
        cutOff: false,
        usage: { ...noUsage, inputTokens: prompt.length / 4, outputTokens: text.length / 4 },
      };
    },
  };
}
