import {
  type CommandProblem,
  type DocumentedCommand,
  only,
  type Parameter,
  shellQuote,
  type Word,
} from "@skills-coach/core";
import { resolveReference, textOf } from "@skills-coach/skill-files";
import { isOtherWord, namesake, nearMiss } from "../evident-path.js";
import { isStandIn, ownerOf } from "../path-owner.js";
import { insert, mostPerFile, type ReviewInput, type Rule, type RuleFinding, replace } from "../rule.js";

type Fault = Pick<RuleFinding, "rule" | "message" | "fix" | "edits"> &
  Partial<Pick<RuleFinding, "category" | "severity" | "mechanical">>;

/** Swaps one part of a word, and leaves its quotes and the rest as they are. */
function respell({ skill }: ReviewInput, file: string, word: Word, from: string, to: string) {
  const at = textOf(skill.files, file).slice(word.start, word.end).lastIndexOf(from);
  return at === -1 ? [] : [replace(file, { start: word.start + at, end: word.start + at + from.length }, to)];
}

function missingScript(input: ReviewInput, { file, scriptWord }: DocumentedCommand): Fault | undefined {
  const { prefix, rest } = resolveReference(input.skill, file, scriptWord.text);
  const isAnchored = prefix.length > 2;
  const owner = ownerOf(input, { file, at: scriptWord.start, path: rest, form: "command", isAnchored });
  if (owner !== "skill" && owner !== "unknown") return undefined;
  const near = nearMiss(input.skill, rest);
  // Where a path starts from a variable or a stand-in, nobody knows what it leads to.
  const right = near ?? (isStandIn(rest) ? undefined : namesake(input.skill, rest));
  // A folder in capitals, as in SCRIPTS/run.py, stands for one that the text names elsewhere.
  if (!right && /^[A-Z_]{3,}\//.test(rest)) return undefined;
  const isUnsure = owner === "unknown";
  return {
    rule:
      right?.endsWith(`/${rest}`) && !isAnchored && !rest.includes("/") ? "script-folder" : "missing-script",
    severity: isUnsure ? "warning" : undefined,
    category: "file_not_found",
    message: `A documented command runs ${rest}, and the skill has no file at that path.`,
    fix: right ? `Change it to ${right}.` : "Add the script, or correct or remove the command.",
    edits: right && !isUnsure ? respell(input, file, scriptWord, rest, right) : [],
    mechanical: near !== undefined && !isOtherWord(rest, near),
  };
}

/** A value is never made up or copied, so only a switch, or a parameter with one choice, can be added. */
function wordsFor({ flags, name, values, choices }: Parameter): string | undefined {
  const choice = only(choices ?? []);
  if (values !== 0 && choice === undefined) return undefined;
  return [...(flags.length > 0 ? [name] : []), ...(choice === undefined ? [] : [shellQuote(choice)])].join(
    " ",
  );
}

function describe(
  input: ReviewInput,
  command: DocumentedCommand,
  problem: CommandProblem,
): Fault | undefined {
  const { file, script } = command;
  if (problem.kind === "missing_script") return missingScript(input, command);
  if (problem.kind === "ignored_arguments") {
    return {
      rule: "ignored-arguments",
      message: `${script} reads no arguments, so those of a documented command have no effect.`,
      fix: "Make the script read them, or document it without them.",
    };
  }
  if (problem.kind === "missing_argument") {
    const { parameter, insertAt } = problem;
    const words = wordsFor(parameter);
    return {
      rule: "missing-argument",
      message: `A documented command lacks ${parameter.name}, which ${script} requires.`,
      fix: words
        ? `Add ${words}.`
        : `Give ${parameter.name} a value in the command, or make it optional in the script.`,
      edits: words ? [insert(file, insertAt, ` ${words}`)] : [],
    };
  }
  if (problem.kind === "swallowed_argument") {
    const { word, parameter } = problem;
    return {
      rule: "missing-argument",
      message: `In a documented command, the flag before ${word.text} takes it too, so ${script} gets no ${parameter.name}.`,
      fix: `Put -- before ${word.text}.`,
      edits: [insert(file, word.start, "-- ")],
    };
  }
  const { kind, word, suggestion } = problem;
  const what = { unknown_flag: "flag", unknown_subcommand: "subcommand", invalid_choice: "value" }[kind];
  return {
    rule: "unknown-argument",
    message: `${script} does not accept the documented ${what} ${word.text}.`,
    fix: suggestion
      ? `Change it to ${suggestion}.`
      : `Use a ${what} that the script has, or add this one to the script.`,
    edits: suggestion ? respell(input, file, word, word.text, suggestion) : [],
  };
}

export const commands: Rule = {
  topic: "commands",
  title: "Documented commands match the scripts",
  find(input) {
    if (input.capabilities.commands.length === 0) return null;
    const faulty = input.capabilities.commands.filter(({ problems }) => problems.length > 0);
    const reported = [...Map.groupBy(faulty, ({ file }) => file).values()].flatMap((inFile) =>
      inFile.slice(0, mostPerFile),
    );
    return reported.flatMap((command) =>
      command.problems.flatMap((problem): RuleFinding[] => {
        const fault = describe(input, command, problem);
        const { id, file, line } = command;
        return fault
          ? [
              {
                category: "missing_parameter",
                ...fault,
                subject: `command ${id}`,
                file,
                line,
                commands: [id],
              },
            ]
          : [];
      }),
    );
  },
};
