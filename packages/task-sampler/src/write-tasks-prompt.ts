import {
  type Attempt,
  type Capabilities,
  clip,
  describeCheck,
  oneLine,
  type Skill,
  type Task,
  type TaskKind,
} from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import { showMarkdown, showRequest } from "@skills-coach/skill-files";
import * as z from "zod";
import { type DraftForm, draftSchemas, type WrittenDraft } from "./draft-schemas.js";
import { showPrograms } from "./show-programs.js";

/** One task to be written. A hard one is modelled on the tasks that the prompt shows for that. */
export interface Slot {
  kind: TaskKind;
  hard: boolean;
}

/** What hard tasks are modelled on: attempts to go beyond, or tasks to be level with. */
export type Aim = { beyond: readonly Attempt[] } | { levelWith: readonly Task[] };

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

const purpose = `You write test tasks for an agent skill. An agent that has the skill will be given each request, and a program will check its work. A good task is one that an agent gets wrong unless it knows the skill and applies it with care. Draw on all of the skill's files.

- scenario: the situation in a few words, with its particulars. Each task has a new one. The same situation in other words is not new.
- request: what a real user would type, with all the data that it needs. It does not name the skill, repeat its rules or give the answer away. It needs no network and no follow-up question.`;

const checks = `- checks: one to four, of which the first says what right work has. Right work, however it is worded, passes them all. The wrong work fails at least one, and so does an empty answer or a copy of the request. Check only what the skill or the request demands.

The types of check:
- contains: value is one to four words that any right answer has. If it is one of several options, list the others in rivals, and the answer must then name it before any of them. In every other case rivals is empty.
- not_contains: value is one to four words that no right answer has.
- matches: value is a JavaScript regular expression.
- judge: value is one sentence about the result, for a reader to verify. Use it only when no other type can.`;

const chat = `${purpose}
- answer: a right reply, as short as the skill allows.
- wrong_answer: a reply that looks right, but has the mistake that the task is there to catch.
${checks}`;

const tools = `${purpose} It names every file that is checked.
- input_files: the text files that the request speaks of.
- setup: shell commands that run before the agent starts, to make inputs that are not text, such as a workbook, a PDF or a git history. They can't use the skill's files.
- solution: shows that the task can be done from those inputs, and never makes an input itself. Its steps run in order. A step writes text to the file write_to, or runs text as a shell command if write_to is null. The skill's folder is $SKILL_DIR. The answer is the final reply to the user. If that depends on what a script computes, leave it empty, and what the last command prints is taken as the reply.
- wrong_solution: work that looks finished, but has the mistake that the task is there to catch.
${checks}
- file_exists: path names the file, and value is empty. Check what is in the file as well.
- json_path: value is a query and the JSON that it should give, such as $.total == 12.
- script: value is a shell command that runs among the final files, and exits with 0 only if they are right. Use it to look into a file that is not text. It can't use the skill's files.
- tool_called: value is a tool and some of its input, such as "bash: pytest". The tools are bash and write_file.
- tool_order: value is tools in the order of their use, such as "write_file, bash, write_file".
A check on text reads the file at path, or the final answer when path is null. Check steps only where the skill prescribes them. The judge sees the steps too.`;

const simple = `You write quiz questions about the instructions below. For each question give:
- request: what a user asks, in one or two sentences. It must not hold the answer.
- answer: the right reply, in one short sentence.
- key_text: the one to three words of that answer that make it right, copied exactly.
- wrong_key_texts: two or three wrong things that someone might say in their place.`;

const forms: Record<DraftForm, { instructions: string; skillLimit: number; shown: number; tokens: number }> =
  {
    tools: { instructions: tools, skillLimit: 48_000, shown: 12, tokens: 2000 },
    chat: { instructions: chat, skillLimit: 48_000, shown: 12, tokens: 600 },
    simple: { instructions: simple, skillLimit: 12_000, shown: 4, tokens: 200 },
  };

const list = (heading: string, items: readonly string[]) =>
  items.length > 0 ? [`${heading}\n- ${items.join("\n- ")}`] : [];

function showTask(task: Task): string {
  const request = task.files.size > 0 ? showRequest(task, 1500) : clip(oneLine(task.prompt), 1000);
  return `${request}\n  Checked: ${clip(task.checks.map(describeCheck).join("; "), 600)}`;
}

function showAttempt({ task, rollout }: Attempt): string {
  const missed = rollout.results.filter(({ passed }) => !passed).map(({ check }) => describeCheck(check));
  if (missed.length === 0) return `${showTask(task)}\n  The agent passed.`;
  const answer = clip(oneLine(rollout.answer), 300);
  return `${showTask(task)}\n  The agent failed: ${clip(missed.join("; "), 400)}\n  It answered: ${answer}`;
}

function showAim(aim: Aim, most: number): string[] {
  if ("levelWith" in aim) {
    const heading = "A hard task is as hard as these and tests the same rules, in a scenario of its own:";
    return list(heading, aim.levelWith.slice(-most).map(showTask));
  }
  const scored = aim.beyond.filter(({ rollout }) => rollout.score !== null);
  const worstFirst = scored.toSorted((a, b) => (a.rollout.score ?? 0) - (b.rollout.score ?? 0));
  const onePerTask = worstFirst.filter(
    ({ task }, index) => worstFirst.findIndex((other) => other.task.id === task.id) === index,
  );
  const heading = onePerTask.some(({ rollout }) => rollout.score !== 1)
    ? "A hard task tests what the agent got wrong here, in a new and more demanding scenario:"
    : "These were too easy. A hard task goes well beyond them, with rules that meet or conflict, an exception, a misleading detail or more to keep track of. It still has one right result:";
  return list(heading, onePerTask.slice(0, most).map(showAttempt));
}

export function writeTasksPrompt(input: {
  form: DraftForm;
  skill: Skill;
  capabilities: Capabilities;
  installed: readonly string[];
  /** The author's training cases. */
  examples: readonly Task[];
  slots: readonly Slot[];
  aim?: Aim;
  /** The scenarios that are in use. */
  taken: readonly string[];
  rejections: readonly string[];
}): Prompt<{ tasks: WrittenDraft[] }> {
  const { form, skill, capabilities, installed, examples, slots, aim, taken, rejections } = input;
  const { instructions, skillLimit, shown, tokens } = forms[form];
  return {
    name: "tasks",
    system: [
      instructions,
      `The skill, ${skill.name}: ${skill.description}\n${showMarkdown(skill, skillLimit)}`,
      ...list(
        "Its scripts. Use only these, with these arguments:",
        form === "tools" ? showPrograms(skill, capabilities) : [],
      ),
      ...list("Installed, besides a shell and its usual commands. Rely on nothing else:", installed),
      ...list(
        "The author's own cases. They outrank the skill, whose text may be wrong: where the two disagree, follow the cases. Write requests and checks of the same kind.",
        examples.slice(0, shown).map(showTask),
      ),
    ].join("\n\n"),
    user: [
      ...(aim && slots.some(({ hard }) => hard) ? showAim(aim, shown / 2) : []),
      ...list("These scenarios are taken. Yours must be about other things:", taken.slice(-shown * 10)),
      ...list("Earlier drafts were turned down because:", rejections),
      ...list(
        `Write ${slots.length} new tasks, in this order:`,
        slots.map(({ kind, hard }) => (hard ? "a hard task" : meanings[kind])),
      ),
    ].join("\n\n"),
    schema: z.object({ tasks: z.array(draftSchemas[form]) }),
    maxTokens: slots.length * tokens,
  };
}
