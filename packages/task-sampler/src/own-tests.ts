import { posix } from "node:path";
import { type Capabilities, only, type Skill, shellQuote, type Task, unique } from "@skills-coach/core";
import { textOf } from "@skills-coach/skill-files";

/** The skill's own tests as one task, if it has any that can be run. */
export function ownTests(skill: Skill, { scripts }: Capabilities): Task | undefined {
  const tests = (name: RegExp) =>
    scripts.filter(({ role, path }) => role === "test" && name.test(path)).map(({ path }) => path);
  const python = tests(/(^|\/)test_[^/]*\.py$|_test\.py$/);
  const node = tests(/[._](test|spec)\.[cm]?js$/);
  const usesUnittest = python.every(
    (path) => /\bTestCase\b/.test(textOf(skill.files, path)) && !textOf(skill.files, path).includes("pytest"),
  );
  const folder = only(unique(python.map((path) => posix.dirname(path))));
  const pytest = `python3 -m pytest -q -x -p no:cacheprovider ${python.map(shellQuote).join(" ")}`;
  const unittest = `PYTHONPATH=".:scripts:$PYTHONPATH" python3 -m unittest discover -s ${shellQuote(folder ?? ".")} -p '*test*.py'`;
  const commands = [
    ...(python.length === 0 ? [] : [usesUnittest && folder ? unittest : pytest]),
    ...(node.length === 0 ? [] : [`node --test ${node.map(shellQuote).join(" ")}`]),
    ...tests(/(^|\/)test_[^/]*\.sh$|[._]test\.sh$/).map((path) => `bash ${shellQuote(path)}`),
  ];
  if (commands.length === 0) return undefined;
  return {
    ...{ id: "commands/own_tests", title: "the skill's own tests", kind: "standard", origin: "author" },
    ...{ prompt: "Run the skill's own tests.", files: new Map(), checks: [{ type: "exit_code", value: 0 }] },
    command: commands.join(" && "),
    timeoutSeconds: 180,
  };
}
