import {
  checkSchema,
  clip,
  describeIssues,
  escapeRegExp,
  innerPathSchema,
  messageOf,
  oneLine,
  type Solution,
  type Task,
  type TaskKind,
  words,
} from "@skills-coach/core";
import { textTree } from "@skills-coach/skill-files";
import * as z from "zod";
import type { ToolsDraft, WrittenDraft } from "./draft-schemas.js";

export interface Draft {
  task: Task;
  /** The writer's summary of the situation, if it gave one. */
  scenario: string;
  solution: Solution;
  /** What a capable agent might do that is wrong. */
  wrong: Solution;
}

/** A pattern for a text that names the option before any of its rivals, so that listing them all earns nothing. */
function namedFirst(option: string, rivals: readonly string[]): string {
  const whole = (text: string) =>
    `${/^\w/.test(text) ? "\\b" : ""}${escapeRegExp(text)}${/\w$/.test(text) ? "\\b" : ""}`;
  const longer = rivals.filter((rival) => rival.toLowerCase().startsWith(option.toLowerCase()));
  const notLonger = longer.map((rival) => `(?!${whole(rival)})`).join("");
  return `^(?:(?!${rivals.map(whole).join("|")})[^])*${notLonger}${whole(option)}`;
}

function toCheck({ type, path, value, rivals }: ToolsDraft["checks"][number]): unknown {
  const target = path ? { path } : {};
  switch (type) {
    case "judge":
      return { type, criterion: value };
    case "file_exists":
      return { type, path: path ?? value };
    case "script":
      return { type, command: value };
    case "tool_order":
      return { type, tools: value.match(/\w+/g) ?? [] };
    case "tool_called": {
      const [, tool, input] = /^\s*(\w+)\s*(?::\s*(.+))?/.exec(value) ?? [];
      // A tool's input is recorded as JSON.
      return { type, tool, ...(input ? { input: JSON.stringify(input.trim()).slice(1, -1) } : {}) };
    }
    case "matches":
      return { type, ...target, pattern: value.replace(/^\(\?i\)/, ""), flags: "im" };
    case "json_path": {
      const [, query = value, expected] = /^(.*[^\s=])\s*==\s*([^\]]+|\[.*\])$/.exec(value) ?? [];
      return { type, ...target, query, ...(expected === undefined ? {} : { equals: JSON.parse(expected) }) };
    }
    default: {
      const others = rivals.filter((rival) => rival.trim() && rival.toLowerCase() !== value.toLowerCase());
      if (type === "contains" && value !== "" && others.length > 0)
        return { type: "matches", ...target, pattern: namedFirst(value, others.sort()), flags: "i" };
      return { type, ...target, value, ignore_case: true };
    }
  }
}

const longestQuote = 5;

/** A check on the writer's own wording tells its two answers apart, and no others. */
function quotesOwnSentence({ type, value }: ToolsDraft["checks"][number], inputs: string, skillText: string) {
  if ((type !== "contains" && type !== "not_contains") || skillText.includes(value)) return false;
  const given = new Set(words(inputs));
  return words(value).filter((word) => /^[a-z]+$/.test(word) && !given.has(word)).length > longestQuote;
}

function toSolution({ steps, answer }: ToolsDraft["solution"]): Solution {
  return {
    steps: steps.map(({ write_to: path, text }) =>
      path ? { path: innerPathSchema.parse(path), content: text } : { command: text },
    ),
    answer,
  };
}

/** The smaller forms are special cases of the one for agents with tools. */
function inFull(written: WrittenDraft): ToolsDraft {
  if ("solution" in written) return written;
  const { request, answer } = written;
  const common = { request, input_files: [], setup: [], solution: { steps: [], answer } };
  if ("checks" in written) {
    return {
      ...common,
      scenario: written.scenario,
      wrong_solution: { steps: [], answer: written.wrong_answer },
      checks: written.checks.map((check) => ({ ...check, path: null })),
    };
  }
  const { key_text: value, wrong_key_texts: rivals } = written;
  const [rival] = rivals;
  const wrong = rival ? answer.replace(new RegExp(escapeRegExp(value), "gi"), () => rival) : "";
  return {
    ...common,
    scenario: "",
    wrong_solution: { steps: [], answer: wrong },
    checks: [{ type: "contains", path: null, value, rivals }],
  };
}

/** Turns what a model wrote into a task with its right and wrong solutions, or says why it is malformed. */
export function readDraft(written: WrittenDraft, kind: TaskKind, skillText: string): Draft | string {
  const { scenario, request, input_files: inputs, setup, checks, ...work } = inFull(written);
  const prompt = request.trim();
  if (prompt === "" || checks.length === 0) return "it had no request or no checks";
  const sources = [request, ...inputs.map(({ content }) => content), ...setup].join("\n");
  if (checks.some((check) => quotesOwnSentence(check, sources, skillText)))
    return "a check quoted a whole sentence, which an agent would word otherwise";
  try {
    return {
      task: {
        id: "draft",
        title: clip(oneLine(prompt), 70),
        kind,
        origin: "generated",
        prompt,
        files: textTree(
          Object.fromEntries(inputs.map(({ path, content }) => [innerPathSchema.parse(path), content])),
        ),
        checks: z.array(checkSchema).parse(checks.map(toCheck)),
        ...(setup.length > 0 ? { setup } : {}),
      },
      scenario: oneLine(scenario),
      solution: toSolution(work.solution),
      wrong: toSolution(work.wrong_solution),
    };
  } catch (error) {
    return `it was malformed (${error instanceof z.ZodError ? describeIssues(error) : messageOf(error)})`;
  }
}
