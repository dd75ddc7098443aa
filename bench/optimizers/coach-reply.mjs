// Puts the simulated reflector's ideas into the form that our optimizer asks for.
import { brokenIn } from "./sentences.mjs";

/** `request` is the product's `ModelRequest`, and the result is the reply's text. */
export function coachReply(world, { system, messages }) {
  const user = messages.at(-1).text;
  const library = [...user.matchAll(/^- (L\d+): (.*)/gm)].map(([, id, text]) => ({ id, text }));
  const failures = user.split("\n## Task").flatMap((block) =>
    [...block.matchAll(/^F(\d+)\. .*/gm)].map(([line, number]) => ({
      number: Number(number),
      rules: world.attribute(brokenIn(line).length > 0 ? brokenIn(line) : brokenIn(block)),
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
