// Puts the simulated reflector's lessons into the form that each method asks for.
import { brokenIn, lessonsIn } from "./worlds.mjs";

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

function forCoach(world, system, user) {
  const library = [...user.matchAll(/^- (L\d+): (.*)/gm)].map(([, id, text]) => ({ id, text }));
  const failures = user.split("\n## Task").flatMap((block) =>
    [...block.matchAll(/^F(\d+)\. .*/gm)].map(([line, number]) => ({
      number: Number(number),
      rules: brokenIn(line).length > 0 ? brokenIn(line) : brokenIn(block),
    })),
  );
  const lessons = world
    .reflect(user, system + library.map(({ text }) => text).join("\n"))
    .map(({ rule, text, replaces }) => {
      const supersedes = library.filter((lesson) => lesson.text === replaces).map(({ id }) => id);
      const numbers = failures.filter(({ rules }) => rules.includes(rule)).map(({ number }) => number);
      return {
        failures: numbers,
        cause: "A rule is not followed.",
        lesson: text,
        replaces: supersedes.length > 0 ? null : (replaces ?? null),
        supersedes,
      };
    });
  return JSON.stringify({ lessons });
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

export function simulatedReply(world, method, messages) {
  const [system, user] = [messages.length > 1 ? messages[0].content : "", messages.at(-1).content];
  if (method === "skills-coach") return forCoach(world, system, user);
  if (method.startsWith("SkillOpt")) return forSkillOpt(world, system, user);
  if (method.startsWith("Ax") && !/newValue|New Value/.test(system))
    return `Feedback Summary: ${
      brokenIn(user)
        .map((rule) => `rule-${rule} broken`)
        .join(", ") || "none"
    }`;
  const skill = skillIn(world, user);
  const edited = rewrite(skill, world.reflect(user, skill));
  return method.startsWith("Ax") ? `New Value: ${edited}` : `\`\`\`\n${edited}\n\`\`\``;
}
