import { only, type Parameter, type ScriptInterface, type Subcommand } from "@skills-coach/core";
import { flagParameter, interfaceOf, positionalParameter } from "../analysis.js";
import { children, fieldText, type Node } from "../syntax.js";
import { type Call, keyword, type PythonModule, positionalArguments, receiverOf, toCall } from "./module.js";

/** A function's decorators. One written without parentheses has no arguments to find. */
export function decoratorsOf(definition: Node): Call[] {
  const decorators = children(definition.parent).filter(({ type }) => type === "decorator");
  return decorators.flatMap(children).map((node) => {
    if (node.type === "call") return toCall(node);
    return { node, callee: node.text, method: node.text.split(".").at(-1) ?? "" };
  });
}

/** The name that a decorator such as `@cli.command()` gives its function. */
export function commandOf(module: PythonModule, definition: Node, decorator: Node): Subcommand {
  const given = module.text(positionalArguments(decorator)[0] ?? keyword(decorator, "name"));
  const name = given ?? fieldText(definition, "name").toLowerCase().replaceAll("_", "-");
  // Click drops these endings from version 8.2 on.
  const short = name.replace(/-(command|cmd|group|grp)$/, "");
  return { name, aliases: given || short === name ? [] : [short], parameters: [], subcommands: [] };
}

export const splitSwitches = (spellings: string[]) =>
  spellings.flatMap((text) => text.split("/")).map((flag) => flag.trim());

function readParameter(module: PythonModule, { node, method }: Call): Parameter | undefined {
  const spellings = positionalArguments(node).map(module.text);
  if (!spellings.every((spelling) => spelling !== undefined)) return undefined;
  const setting = (name: string) => module.text(keyword(node, name)) ?? keyword(node, name)?.text;
  const type = keyword(node, "type");
  const isChoice =
    type?.type === "call" && toCall(type).method === "Choice" && !keyword(type, "case_sensitive");
  const known = {
    type: isChoice ? undefined : type?.text,
    choices: isChoice ? module.textList(positionalArguments(type)[0]) : undefined,
    default: setting("default"),
    help: module.text(keyword(node, "help")),
  };
  const supplied = ["default", "envvar", "prompt"].some(setting);
  const values = setting("nargs") === "-1" ? "many" : Number(setting("nargs") ?? 1) || "unknown";
  if (method === "argument") {
    const required = setting("required") ? setting("required") === "True" : values !== "many";
    return positionalParameter(spellings[0] ?? "", { ...known, values, required: required && !supplied });
  }
  const isSwitch =
    ["is_flag", "count", "flag_value"].some(setting) || spellings.some((text) => text.includes("/"));
  return flagParameter(
    splitSwitches(spellings).filter((flag) => flag.startsWith("-")),
    { ...known, values: isSwitch ? 0 : values, required: setting("required") === "True" && !supplied },
  );
}

export function readClick(module: PythonModule): ScriptInterface | undefined {
  if (!/^[ \t]*(import|from) (rich_)?click\b/m.test(module.source)) return undefined;
  const commands = new Map<string, Subcommand>();
  const roots = new Set<Subcommand>();
  let complete =
    !/ignore_unknown_options|allow_extra_args|\bcls\s*=|chain\s*=|auto_envvar|token_normalize/.test(
      module.source,
    );

  for (const definition of module.nodes.function_definition) {
    const decorators = decoratorsOf(definition);
    const main = decorators.find(({ method }) => method === "command" || method === "group");
    if (!main) continue;
    const command = commandOf(module, definition, main.node);
    for (const decorator of decorators) {
      if (decorator === main || decorator.method.startsWith("pass_")) continue;
      let parameter: Parameter | undefined;
      if (decorator.method === "version_option")
        parameter = flagParameter(["--version"], { required: false, values: 0 });
      if (["option", "argument"].includes(decorator.method)) parameter = readParameter(module, decorator);
      if (parameter) command.parameters.push(parameter);
      else complete = false;
    }
    const group = commands.get(main.callee.split(".")[0] ?? "");
    if (group) group.subcommands.push(command);
    else roots.add(command);
    commands.set(fieldText(definition, "name"), command);
  }
  for (const { node } of module.calls.filter(({ method }) => method === "add_command")) {
    const [added, name = keyword(node, "name")] = positionalArguments(node);
    const command = commands.get(added?.text ?? "");
    if (!command) complete = false;
    else if (roots.delete(command)) {
      commands
        .get(receiverOf(node)?.text ?? "")
        ?.subcommands.push({ ...command, name: module.text(name) ?? command.name });
    }
  }
  if (roots.size === 0) return undefined;
  return interfaceOf("click", {
    complete: complete && only([...roots]) !== undefined,
    parameters: [...roots].flatMap((root) => root.parameters),
    subcommands: [...roots].flatMap((root) => root.subcommands),
  });
}
