import type { CommandLine, Parameter, ScriptInterface, Subcommand } from "@skills-coach/core";
import { flagParameter, interfaceOf, positionalParameter } from "../analysis.js";
import { ancestors, children, field, fieldText, type Node } from "../syntax.js";
import { keyword, type PythonModule, positionalArguments, receiverOf, toCall } from "./module.js";

const switches = /^(store_(true|false|const)|append_const|count|help|version)$|BooleanOptionalAction$/;
const groups = ["add_subparsers", "add_argument_group", "add_mutually_exclusive_group"];
const isParser = (method: string) => method.endsWith("ArgumentParser");

function valuesOf(nargs: string | undefined, action: string): Parameter["values"] {
  if (switches.test(action)) return 0;
  if (!/^(store|append|extend)$/.test(action)) return "unknown";
  if (nargs === undefined) return 1;
  if (nargs === "?") return "optional";
  if (nargs === "*" || nargs === "+") return "many";
  return Number(nargs) || "unknown";
}

function isConditional(call: Node): boolean {
  return ancestors(call).some(
    (node) => node.type === "if_statement" && !fieldText(node, "condition").includes("__name__"),
  );
}

/** The parameters that one `add_argument` call makes, or undefined if their names are computed. */
function readArgument(module: PythonModule, call: Node): Parameter[] | undefined {
  const spellings = positionalArguments(call).map(module.texts);
  const [names] = spellings;
  if (!names || spellings.some((spelling) => spelling?.length !== names.length)) return undefined;
  const setting = (name: string) => module.text(keyword(call, name)) ?? keyword(call, name)?.text;
  const [action = "store", nargs, required = "False"] = ["action", "nargs", "required"].map(setting);
  const hidden = children(field(call, "arguments")).some(({ type }) => type === "dictionary_splat");
  const known = {
    values: hidden ? "unknown" : valuesOf(nargs, action),
    type: setting("type"),
    default: setting("default"),
    choices: module.textList(keyword(call, "choices")),
    help: module.text(keyword(call, "help")),
  } as const;
  const certain = !hidden && !isConditional(call);

  return names.map((name, index) => {
    if (!name.startsWith("-")) {
      const needed = nargs === undefined || /^(\+|\d+)$/.test(nargs);
      return positionalParameter(name, { ...known, required: certain ? needed : "unknown" });
    }
    const flags = spellings.map((spelling) => spelling?.[index] ?? "");
    if (action.endsWith("BooleanOptionalAction")) {
      flags.push(...flags.filter((flag) => flag.startsWith("--")).map((flag) => `--no-${flag.slice(2)}`));
    }
    if (required === "False" && !hidden) return flagParameter(flags, { ...known, required: false });
    return flagParameter(flags, { ...known, required: (certain && required === "True") || "unknown" });
  });
}

export function readArgparse(module: PythonModule): ScriptInterface | undefined {
  const constructors = module.calls.filter(({ method }) => isParser(method));
  const additions = module.calls.filter(({ method }) => method === "add_argument" || method === "add_parser");
  if (constructors.length === 0 && !(additions.length > 0 && /\bargparse\b/.test(module.source)))
    return undefined;

  const made = new Map<number, CommandLine[]>();
  const inherited = new Map<CommandLine, CommandLine[]>();
  const stray: CommandLine = { parameters: [], subcommands: [] };
  let complete = true;

  function subcommandsOf(call: Node): Subcommand[] {
    const names = module.texts(positionalArguments(call)[0] ?? keyword(call, "name"));
    const aliases = module.textList(keyword(call, "aliases"));
    if (!names || (keyword(call, "aliases") && !aliases)) complete = false;
    const subcommands = (names ?? []).map((name) => ({
      name,
      aliases: aliases ?? [],
      parameters: [],
      subcommands: [],
    }));
    for (const owner of ownersOf(call)) owner.subcommands.push(...subcommands);
    return subcommands;
  }

  /** The parsers that an expression may stand for. */
  function parsersOf(node: Node | undefined): CommandLine[] {
    const calls = (node ? module.values(node) : []).filter(({ type }) => type === "call");
    return calls.flatMap((call) => {
      const { method } = toCall(call);
      if (made.has(call.id)) return made.get(call.id) ?? [];
      made.set(call.id, []);
      let lines: CommandLine[] = [];
      if (groups.includes(method)) lines = parsersOf(receiverOf(call));
      if (isParser(method)) lines = [{ parameters: [], subcommands: [] }];
      if (method === "add_parser") lines = subcommandsOf(call);
      made.set(call.id, lines);
      if (keyword(call, "parents")) {
        const parents = module.elements(keyword(call, "parents"))?.map(parsersOf);
        if (!parents || parents.some((found) => found.length === 0)) complete = false;
        for (const line of lines) inherited.set(line, parents?.flat() ?? []);
      }
      return lines;
    });
  }

  function ownersOf(call: Node): CommandLine[] {
    const owners = parsersOf(receiverOf(call));
    return owners.length > 0 ? owners : [stray];
  }

  const parsers = constructors.flatMap(({ node }) => parsersOf(node));
  for (const { node, method } of additions) {
    if (method === "add_parser") {
      parsersOf(node);
      continue;
    }
    const owners = ownersOf(node);
    // With no parser in sight, this may be another library's method of the same name.
    if (owners[0] === stray && !/pars|group|sub/i.test(receiverOf(node)?.text ?? "")) {
      complete = false;
      continue;
    }
    const parameters = readArgument(module, node);
    if (!parameters) complete = false;
    for (const owner of owners) owner.parameters.push(...(parameters ?? []));
  }
  for (const [line, parents] of inherited)
    line.parameters.unshift(...parents.flatMap((parent) => parent.parameters));

  // Code elsewhere that is handed a parser may add to it.
  const parserNames = new Set(additions.map(({ node }) => receiverOf(node)?.text));
  for (const { node } of constructors) parserNames.add(fieldText(node.parent, "left")).add(node.text);
  const escapes = module.calls.some(({ node, method }) => {
    if (module.functions.has(method) || !/pars|arg|add|regist|opt|config|setup/i.test(method)) return false;
    return children(field(node, "arguments")).some((argument) =>
      parserNames.has((field(argument, "value") ?? argument).text),
    );
  });
  const bypassed = /parse_known|REMAINDER|prefix_chars|sys\.argv(?!\[1:\])/.test(module.source);

  const parents = [...inherited.values()].flat();
  const roots = parsers.filter((parser) => !parents.includes(parser));
  if (stray.parameters.length + stray.subcommands.length > 0) roots.push(stray);
  return interfaceOf("argparse", {
    complete: complete && !escapes && !bypassed && roots.length === 1 && roots[0] !== stray,
    abbreviations: !/allow_abbrev\s*=\s*False/.test(module.source),
    parameters: roots.flatMap((root) => root.parameters),
    subcommands: roots.flatMap((root) => root.subcommands),
  });
}
