import {
  type Attempt,
  type Capabilities,
  clip,
  describeCheck,
  type Failure,
  type FailureCategory,
  findStackTrace,
  oneLine,
  type Skill,
  unique,
} from "@skills-coach/core";
import { evidentSpelling, textOf } from "@skills-coach/skill-files";
import { findObstacle } from "./obstacles.js";

export const difficulties: Record<FailureCategory, Failure["difficulty"]> = {
  invalid_frontmatter: "easy",
  missing_parameter: "easy",
  missing_dependency: "easy",
  cannot_start: "easy",
  cannot_run_here: "easy",
  file_not_found: "medium",
  invalid_input: "medium",
  skill_not_loaded: "medium",
  wrong_output: "medium",
  timeout: "hard",
  slow: "hard",
  logic_error: "hard",
  unknown: "hard",
};

type Cause = Pick<Failure, "category" | "rootCause" | "fix" | "confidence">;

/** The first sign that shows in a command's errors decides. */
const signs: [sign: RegExp, category: FailureCategory, confidence: number, fix: string][] = [
  [
    /unrecognized arguments|invalid choice|arguments are required|is required|Unknown option|No such option|Missing (option|argument)|^usage:/im,
    "missing_parameter",
    0.95,
    "Make the documented arguments and the script's own agree",
  ],
  [
    /No module named|Cannot find (module|package)|ImportError/,
    "missing_dependency",
    0.9,
    "Correct the import, or add the module",
  ],
  [
    /Permission denied|bad interpreter|Exec format error|SyntaxError: (?!.*JSON)|syntax error/,
    "cannot_start",
    0.9,
    "Correct the script's syntax, shebang or run bit",
  ],
  [
    /No such file|FileNotFoundError|ENOENT|not found/,
    "file_not_found",
    0.9,
    "Correct the path, or create the folder before writing to it",
  ],
  [
    /ValueError|JSONDecodeError|in JSON|JSON input|invalid/i,
    "invalid_input",
    0.75,
    "Correct the documented input, or have the script accept it",
  ],
];

function commandCause({ task, rollout }: Attempt, error: string, place: string, hint: string): Cause {
  if (rollout.status === "timeout") {
    const fix = `Make ${place} end by itself, or raise execution.timeout_per_command.`;
    return { category: "timeout", rootCause: `${place} did not end in time.`, fix, confidence: 0.85 };
  }
  if (rollout.status === "flooded") {
    const fix = `Have ${place} write large results to a file.`;
    return {
      category: "logic_error",
      rootCause: `${place} writes more than an agent can read.`,
      fix,
      confidence: 0.85,
    };
  }
  const crashed = findStackTrace(rollout.stderr) !== undefined;
  if (task.origin === "probe") {
    const rootCause = crashed
      ? `${place} crashes on bad input: ${error}`
      : `${place} reports success on bad input.`;
    const fix = `Check the input in ${place}, and on bad input print one clear line and exit with an error.`;
    return { category: "invalid_input", rootCause, fix, confidence: 0.9 };
  }
  const rootCause = `${place}: ${error}`;
  const [, category, confidence = 0, fix] =
    signs.find(([sign]) => sign.test(crashed ? error : rollout.stderr + error)) ?? [];
  if (category) return { category, rootCause, fix: `${fix} (${place}).`, confidence };
  if (crashed)
    return {
      category: "logic_error",
      rootCause,
      fix: `Correct the code at ${place}${hint}`,
      confidence: 0.7,
    };
  const advice =
    "If this exit code is the script's way to report a result, say so in SKILL.md; otherwise correct the command.";
  return { category: "unknown", rootCause, fix: advice, confidence: 0.5 };
}

function agentCause({ task, rollout }: Attempt, skill: Skill): Cause {
  if (rollout.status !== "finished") {
    const fix = `Give a shorter, more direct procedure in ${skill.entry}.`;
    return {
      category: "timeout",
      rootCause: "The agent used up its turns or its time.",
      fix,
      confidence: 0.85,
    };
  }
  if (!rollout.skillLoaded) {
    const fix = `Say in the description that the skill is for requests such as "${task.title}".`;
    return {
      category: "skill_not_loaded",
      rootCause: "The agent never loaded the skill.",
      fix,
      confidence: 0.8,
    };
  }
  const failed = rollout.results.find(({ passed }) => !passed);
  const expectation = failed ? describeCheck(failed.check) : "";
  const fix = `State in ${skill.entry}, with an example, the rule behind that check.`;
  return {
    category: "wrong_output",
    rootCause: `The work fails the check: ${expectation.replace(/\.?$/, ".")}`,
    fix,
    confidence: 0.6,
  };
}

/** The innermost line of a stack trace that lies in the skill's own code. */
function crashSite(stderr: string, skill: Skill): { file: string; line: string } | undefined {
  const python = [...stderr.matchAll(/File "([^"\n]+)", line (\d+)/g)].reverse();
  const others = stderr.matchAll(/^(?: {4}at (?:.* \()?)?(?:file:\/\/)?([\w./-]+):(?: line )?(\d+)/gm);
  return [...python, ...others]
    .map(([, file = "", line = ""]) => ({ file: file.replace(/^\.\//, ""), line }))
    .find(({ file }) => skill.files.has(file));
}

/** The line that crashed, and the name that it may have meant, from the heads of the skill's other files and its own. */
function hintAt({ file, line }: { file: string; line: string }, error: string, skill: Skill): string {
  const code = clip(textOf(skill.files, file).split("\n")[Number(line) - 1]?.trim() ?? "", 160);
  const wrong =
    /^(?:KeyError|NameError|ReferenceError|AttributeError)\b.*?'?(\w+)(?:'| is not defined)[^']*$/.exec(
      error,
    )?.[1];
  if (!wrong || !code.includes(wrong)) return `: \`${code}\``;
  const heads = [...skill.files.values()].map(({ content }) => content.toString("utf8", 0, 20_000));
  const names = unique(heads.flatMap((text) => text.match(/\w{3,40}/g) ?? [])).filter(
    (name) => name !== wrong,
  );
  const meant = evidentSpelling(wrong, names);
  return `: \`${code}\`${meant ? ` may be meant as \`${code.replaceAll(wrong, meant)}\`` : ""}`;
}

/** Why one rollout failed, by rules alone. */
export function diagnose(attempt: Attempt, skill: Skill, capabilities: Capabilities): Failure {
  const { task, rollout } = attempt;
  const output = (rollout.stderr.trim() || rollout.answer.trim()).split("\n");
  const stated = output.findLast((line) => /error|fail|invalid/i.test(line)) ?? output.at(-1);
  const error = clip(
    oneLine(findStackTrace(rollout.stderr) ?? (stated || `exit code ${rollout.exitCode}`)),
    200,
  );
  const site = crashSite(rollout.stderr, skill);
  const script = capabilities.scripts.find(({ path }) => path === task.script);
  const obstacle = task.command ? findObstacle(attempt, skill, script) : undefined;

  let cause: Cause;
  if (obstacle) cause = { ...obstacle, category: "cannot_run_here", confidence: 0.9 };
  else if (task.command)
    cause = commandCause(
      attempt,
      error,
      site ? `${site.file}:${site.line}` : (task.script ?? "The command"),
      site ? hintAt(site, error, skill) : ".",
    );
  else cause = agentCause(attempt, skill);

  const document = task.command
    ? capabilities.commands.find(({ id }) => id === task.documentedAs)?.file
    : skill.entry;
  return {
    ...cause,
    difficulty: difficulties[cause.category],
    affectedFiles: unique([site?.file, task.script, document].filter((file) => file !== undefined)),
    evidence: task.command ? error : (rollout.results.find(({ passed }) => !passed)?.evidence ?? ""),
    taskIds: [task.id],
  };
}
