import { type Check, escapeRegExp } from "@skills-coach/core";
import { excerpt } from "./excerpt.js";
import type { Turn } from "./turns.js";

/** A command's words, with paths cut to their last part: a skill lies elsewhere when it is evaluated. */
function wordsOf(line: string): string[] {
  const last = line.replace(/^cd \S+ && /, "").replace(/ 2>&1| \|.*/g, "");
  return last
    .split(/[\s=]+/)
    .map((word) => word.replace(/["']/g, "").replace(/\/$/, "").split("/").at(-1) ?? "")
    .filter(Boolean);
}

const launchers = /^(?:python[\d.]*|node|bash|sh|npx|uv|run|env|sudo|tsx|ruby|-\S*)$/;
const programOf = (line: string) => wordsOf(line).find((word) => !launchers.test(word)) ?? "";

/** A search that finds nothing, or a look at a file that is not there, is no failure of a skill. */
const looking = /^(?:grep|rg|ls|cat|find|test|\[|which|command|diff|head|tail|sed|wc|stat|true|false)$/;

/** It is matched against a call's input as JSON. */
const asWord = (word: string) => String.raw`(?<![\w.-])${escapeRegExp(word)}(?![\w.-])`;
const isPlain = (word: string) => /^[\w@%+:,.-]+$/.test(word);

function called(words: string[], bounds: { min: number } | { max: number }): Check {
  return { type: "tool_called", tool: "bash", input_pattern: words.map(asWord).join(".*"), ...bounds };
}

/**
 * Checks that the turn's first real failure would not pass. Where the agent found a command that worked, they ask
 * for what that one had and forbid what only the failed one had. `clean` redacts a command.
 */
export function failureChecks({ commands, skill, correction }: Turn, clean: (text: string) => string) {
  for (const [index, failed] of commands.entries()) {
    if (failed?.error === undefined) continue;
    const line = clean(failed.line);
    const program = programOf(line);
    if (!isPlain(program) || looking.test(program)) continue;
    const later = commands.slice(index + 1);
    const edit = later.indexOf(undefined);
    const attempts = later.slice(0, edit < 0 ? 8 : Math.min(edit, 8)).flatMap((command) => command ?? []);
    const retries = attempts.filter(
      (command) => command.line === failed.line && command.error !== undefined,
    ).length;
    // It passed once something else was put right, as a test does.
    if (
      retries === 0 &&
      later.some((command) => command?.line === failed.line && command.error === undefined)
    )
      continue;

    const words = wordsOf(line);
    const fixed = attempts
      .filter(
        ({ error, line }) => error === undefined && line !== failed.line && !/ (?:--help|-h)\b/.test(line),
      )
      .map((command) => clean(command.line))
      .find(
        (other) =>
          programOf(other) === program ||
          (words.length > 1 && wordsOf(other).slice(1).join() === words.slice(1).join()),
      );
    if (
      !fixed &&
      retries === 0 &&
      !(skill && (correction || failed.line.includes(skill) || /\.\w+$/.test(program)))
    )
      continue;

    const evidence = {
      command: excerpt(line, 500),
      error: excerpt(clean(failed.error), 500),
      worked: fixed && excerpt(fixed, 500),
    };
    if (!fixed) {
      const expectation = `The job gets done, without running into this error: ${excerpt(evidence.error, 200)}`;
      return {
        evidence,
        checks: [called(words.filter(isPlain).slice(0, 8), { max: retries > 0 ? 1 : 0 })],
        expectation,
      };
    }
    const only = (these: string[], those: string[]) =>
      these.filter((word) => isPlain(word) && !those.includes(word)).slice(0, 3);
    const [wrong, right] = [only(words, wordsOf(fixed)), only(wordsOf(fixed), words)];
    const inOrder = (all: string[], some: string[]) => [
      ...new Set(all.filter((word) => word === program || some.includes(word))),
    ];
    const needed = inOrder(wordsOf(fixed), right);
    if (needed.length === 0) continue;
    // With no wrong word, the failed command lacked something: then no call may lack it.
    const lacking: Check = {
      type: "tool_called",
      tool: "bash",
      input_pattern: `^(?!.*(?:${[...right, "--help"].map(asWord).join("|")})).*${asWord(program)}`,
      max: 0,
    };
    return {
      evidence,
      checks: [
        called(needed, { min: 1 }),
        wrong.length > 0 ? called(inOrder(words, wrong), { max: 0 }) : lacking,
      ],
    };
  }
}
