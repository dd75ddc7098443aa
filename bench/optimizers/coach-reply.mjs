// Puts the simulated reflector's ideas into the form that our optimizer asks for.
import { brokenIn } from "./sentences.mjs";

/** The skill as it stands with the edits that are in force, or that are said to spoil other tasks. */
function currentSkill(system, user) {
  const edits = user.matchAll(/^ {2}- L\d+, (?:in force|it spoils[^:]*): (?:(".*") becomes )?(".*")$/gm);
  return [...edits].reduce(
    (skill, [, passage, text]) =>
      `${passage ? skill.replace(JSON.parse(passage), "") : skill}\n${JSON.parse(text)}`,
    system,
  );
}

/** Each failure with the rules that the reflector blames for it, which are sometimes the wrong ones. */
function blame(world, user) {
  return user.split("## Task\n").flatMap((block) => {
    const [failed] = block.split("\nAnother attempt");
    return [...failed.matchAll(/^F(\d+)\. .*/gm)].map(([line, number]) => ({
      number: Number(number),
      rules: world.attribute(brokenIn(line).length > 0 ? brokenIn(line) : brokenIn(failed)),
    }));
  });
}

/** `request` is the product's `ModelRequest`, and the result is the reply's text. */
export function coachReply(world, { system, messages, output }) {
  if (output.name !== "lessons") return "";
  const user = messages.at(-1).text;
  const failures = blame(world, user);
  const ideas = world.reflect(user, currentSkill(system, user));
  const rules = new Set([...failures.flatMap((failure) => failure.rules), ...ideas.map(({ rule }) => rule)]);
  const lessons = [...rules].map((rule) => {
    const cause = `Rule ${rule} is not followed.`;
    return {
      failures: failures.filter((failure) => failure.rules.includes(rule)).map(({ number }) => number),
      cause,
      known: new RegExp(`^- (C\\d+): ${cause}`, "m").exec(user)?.[1] ?? null,
      fault: "skill",
      edits: ideas
        .filter((idea) => idea.rule === rule)
        .map(({ text, replaces }) => ({
          action: replaces ? "replace" : "insert",
          passage: replaces ?? "",
          text,
        })),
    };
  });
  return JSON.stringify({ lessons });
}
