import type { Capabilities, CommandLine, CommandProblem, Dependency, Script } from "@skills-coach/core";
import { count } from "@skills-coach/core";
import { document, list, plain, section, table } from "./syntax.js";

const listed = (items: readonly string[]) => items.join(", ") || "none found";
const answer = (value: boolean | "unknown") => ({ true: "yes", false: "no", unknown: "unknown" })[`${value}`];

function parameterRows({ parameters, subcommands }: CommandLine, under = ""): string[][] {
  const own = parameters.map((parameter) => [
    `${under}${parameter.flags.join(", ") || parameter.name}`,
    answer(parameter.required),
    parameter.choices?.join(", ") ?? parameter.type ?? "",
    parameter.default ?? "",
    parameter.help ?? "",
  ]);
  const below = subcommands.flatMap((sub) => [
    [`${under}${sub.name}`, "", "subcommand", "", ""],
    ...parameterRows(sub, `${under}${sub.name} `),
  ]);
  return [...own, ...below];
}

function dependencyName({ module, package: name, ecosystem, optional }: Dependency): string {
  const unknown = { system: "program", unknown: "origin unknown" }[ecosystem as string] ?? "package unknown";
  return `${name ?? `${module} (${unknown})`}${optional ? " (optional)" : ""}`;
}

function scriptSection(script: Script): string {
  const rest = script.complete ? "" : "; whether it takes more than is listed is unknown";
  return section(
    script.path,
    list([
      `A ${script.language} ${script.role}${script.syntaxErrorLine ? `, which could not be parsed at line ${script.syntaxErrorLine}` : ""}`,
      `Arguments: ${script.parser}${script.parser === "unknown" ? "" : rest}`,
      `Reads: ${listed(script.inputFormats)}`,
      `Writes: ${listed(script.outputFormats)}`,
      `Dependencies: ${listed(script.dependencies.map(dependencyName))}`,
      `Environment variables: ${listed(script.environment)}`,
      `Handles errors: ${answer(script.hasErrorHandling)}. Validates input: ${answer(script.hasValidation)}`,
    ]),
    table(["Argument", "Required", "Type or choices", "Default", "Help"], parameterRows(script)),
  );
}

function describeProblem(problem: CommandProblem): string {
  if (problem.kind === "missing_argument") return `lacks ${problem.parameter.name}`;
  const kind = problem.kind.replace("_", " ");
  if (!("word" in problem)) return kind;
  return `${kind} ${problem.word.text}${problem.suggestion ? ` (${problem.suggestion}?)` : ""}`;
}

export function capabilitiesMarkdown(name: string, { scripts, commands }: Capabilities): string {
  const rows = commands.map(({ file, line, text, problems }) => [
    `${file}:${line}`,
    text,
    problems.map(describeProblem).join("; ") || "no conflict",
  ]);
  return document(
    `# Capabilities of ${plain(name)}`,
    `${count(scripts.length, "script")} and ${count(commands.length, "documented command")}.`,
    section("Documented commands", table(["Where", "Command", "Held against the code"], rows)),
    ...scripts.filter(({ role }) => role !== "test").map(scriptSection),
    section("Tests", list(scripts.filter(({ role }) => role === "test").map(({ path }) => path))),
  );
}
