import { type ScriptInterface, unique } from "@skills-coach/core";
import { flagParameter, floorOf, interfaceOf, isFlag, numberedParameters } from "../analysis.js";
import { ancestors, children, collect, field, fieldText, type Node } from "../syntax.js";
import { type PythonModule, positionalArguments } from "./module.js";

/** How many arguments an `if` insists on, when it always runs and ends the script with an error. */
function demandedBy(statement: Node): number {
  const guard = /^len\((?:sys\.)?argv\)\s*([<!=]=?)\s*(\d+)(?:\s+or\b|$)/.exec(
    fieldText(statement, "condition"),
  );
  const fails = /exit\(\s*[^0)\s]|\braise\b|return [1-9]/.test(fieldText(statement, "consequence"));
  const always = ancestors(statement).every(
    (node) => node.type !== "if_statement" || fieldText(node, "condition").includes("__name__"),
  );
  return guard && fails && always ? floorOf(guard[1] ?? "", Number(guard[2])) - 1 : 0;
}

/** A script that picks its arguments out of `sys.argv` by hand. What it accepts is never fully known. */
export function readArgv(module: PythonModule): ScriptInterface | undefined {
  if (!/\bsys\.argv\b|\bimport\b.*\bargv\b/.test(module.source)) return undefined;
  const nodes = collect(module.root, ["comparison_operator", "subscript", "if_statement"]);
  const literals = (node: Node) => module.textList(node) ?? module.text(node) ?? [];
  const lookups = module.calls.filter(({ method }) => ["startswith", "index", "remove"].includes(method));
  const tested = [
    ...nodes.comparison_operator.flatMap(children),
    ...lookups.flatMap(({ node }) => positionalArguments(node)),
  ];
  const flags = unique(tested.flatMap(literals).map((text) => text.replace(/=$/, ""))).filter(isFlag);

  const names = new Map<number, string | undefined>();
  for (const node of nodes.subscript) {
    const position = Number(/^(?:sys\.)?argv\[([1-9]\d?)\]$/.exec(node.text)?.[1]);
    const target = field(
      ancestors(node).find(({ type }) => type === "assignment"),
      "left",
    );
    if (position && !names.get(position))
      names.set(position, target?.type === "identifier" ? target.text : undefined);
  }
  const subcommands = nodes.comparison_operator
    .map(children)
    .filter(([left]) => left && [names.get(1), "sys.argv[1]"].includes(left.text))
    .flatMap(([, right]) => (right ? literals(right) : []))
    .filter((name) => /^[a-z][\w-]*$/.test(name));
  return interfaceOf("sys.argv", {
    parameters: [
      ...numberedParameters(names, Math.max(0, ...nodes.if_statement.map(demandedBy))),
      ...flags.map((flag) => flagParameter([flag])),
    ],
    subcommands: unique(subcommands).map((name) => ({ name, aliases: [], parameters: [], subcommands: [] })),
  });
}
