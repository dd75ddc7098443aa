import {
  type Attempt,
  type Capabilities,
  type CommandLine,
  clip,
  fenced,
  type Skill,
  type TaskKind,
} from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import * as z from "zod";

const file = z.object({ path: z.string(), content: z.string() });

const draftSchema = z.object({
  request: z.string(),
  input_files: z.array(file),
  solution: z.object({ answer: z.string(), files: z.array(file), command: z.string().nullable() }),
  checks: z.array(
    z.object({
      type: z.enum(["contains", "not_contains", "matches", "file_exists", "json_path", "judge"]),
      path: z.string().nullable(),
      value: z.string(),
    }),
  ),
});

export type Draft = z.infer<typeof draftSchema>;

/** An agent with no tools can only answer, so its tasks have no files and no commands. */
const chatDraftSchema = z.object({
  request: z.string(),
  answer: z.string(),
  checks: z.array(
    z.object({ type: z.enum(["contains", "not_contains", "matches", "judge"]), value: z.string() }),
  ),
});

export type ChatDraft = z.infer<typeof chatDraftSchema>;

const meanings: Record<TaskKind, string> = {
  standard: "an everyday request",
  advanced: "a harder request that takes several of the skill's rules or steps",
  input_minimal: "a request with the least input that still has an answer",
  input_maximal: "a request with unusually long or many-sided input",
  input_invalid: "a request whose input is malformed or contradicts itself",
  resource_limits: "a request with a tight limit on length, size or steps",
  failure_modes: "a request in which something needed is missing or goes wrong",
  combinations: "a request that uses several features at once",
};

const instructions = `You write test tasks for an agent skill. An agent that has the skill will be given each request, and a program will check its work.

A request is what a real user would type, with all the data that it needs. It does not name the skill or repeat the skill's rules. It needs no network and no follow-up question.

Give each task one to four checks. A right answer, however it is worded, must pass them all, and both an empty answer and a copy of the request must fail. Check only what the skill or the request demands.
- contains, not_contains: value is a short exact text.
- matches: value is a JavaScript regular expression.
- judge: value is one sentence for a reader to verify. Use it only when no other type can.`;

const withTools = `
- file_exists: path names the file, and value is empty.
- json_path: value is a query and the JSON that it should give, such as $.total == 12.
A check reads the file at path, or the final answer when path is null. The request must name every file that is checked.

The solution shows that the task can be done: the final answer, and any files that a person would write. If the skill's scripts do the work, give the shell command, with the skill's folder as $SKILL_DIR; otherwise command is null. Use only the scripts and flags that are listed.`;

function usage({ parameters, subcommands }: CommandLine): string {
  const own = parameters.map(({ name, required }) => (required === true ? name : `[${name}]`));
  return [...own, ...subcommands.map((sub) => `(${sub.name} ${usage(sub)})`)].join(" ");
}

export function writeTasksPrompt(input: {
  skill: Skill;
  capabilities: Capabilities;
  kinds: TaskKind[];
  hasTools: boolean;
  existing: string[];
  hardened: readonly Attempt[];
  rejections: string[];
}): Prompt<{ tasks: (Draft | ChatDraft)[] }> {
  const { skill, capabilities, kinds, hasTools, existing, rejections } = input;
  const programs = capabilities.scripts.filter(({ role }) => role === "program");
  const list = (heading: string, items: string[]) =>
    items.length > 0 ? [`${heading}\n- ${items.join("\n- ")}`] : [];
  return {
    name: "tasks",
    system: [
      instructions +
        (hasTools
          ? withTools
          : "\n\nThe answer is a right reply to the request, as the skill would have it."),
      `The skill, ${skill.name}: ${skill.description}\n${fenced(clip(skill.body, 40_000))}`,
      ...list("Its scripts:", hasTools ? programs.map((script) => `${script.path} ${usage(script)}`) : []),
    ].join("\n\n"),
    user: [
      ...list("These requests exist already. Yours must be about other things:", existing),
      ...list(
        "Yours must be harder than these, on the same subjects:",
        input.hardened.slice(0, 8).map(({ task }) => clip(task.prompt, 400)),
      ),
      ...list("Earlier drafts were turned down because:", rejections),
      ...list(
        `Write ${kinds.length} new tasks, in this order:`,
        kinds.map((kind) => meanings[kind]),
      ),
    ].join("\n\n"),
    schema: z.object({ tasks: z.array(hasTools ? draftSchema : chatDraftSchema) }),
    maxTokens: kinds.length * (hasTools ? 1200 : 400),
  };
}
