import type { CommandLine, Parameter, ScriptInterface, Subcommand } from "@skills-coach/core";
import { flagParameter, interfaceOf, isFlag, positionalParameter } from "../analysis.js";
import { ancestors, field, fieldText, type Node } from "../syntax.js";
import { type Call, type JavaScriptModule, stringOf, toCall } from "./module.js";

/** Reads the `<required> [optional] [many...]` notation that both libraries use. */
function positionalsIn(usage: string): Parameter[] {
  return [...usage.matchAll(/([<[])([\w-]+)(\.{2,3})?[>\]]/g)].map(([, bracket, name = "", dots]) =>
    positionalParameter(name, { required: bracket === "<", values: dots ? "many" : 1 }),
  );
}

function subcommandIn(usage: string): Subcommand {
  return { name: usage.split(" ")[0] ?? "", aliases: [], parameters: positionalsIn(usage), subcommands: [] };
}

function commanderOption(usage: string, { method, args }: Call): Parameter {
  let values: Parameter["values"] = usage.includes("<") ? 1 : 0;
  if (usage.includes("[")) values = "optional";
  if (usage.includes("...")) values = "many";
  const last = args[2] && args.at(-1);
  const fallback =
    stringOf(last) ?? (last && /^(number|true|false)$/.test(last.type) ? last.text : undefined);
  const required = method === "requiredOption" && fallback === undefined;
  return flagParameter(usage.split(/[\s,|]+/).filter(isFlag), {
    values,
    required,
    default: fallback,
    help: stringOf(args[1]),
  });
}

const inCallOrder = (calls: Call[]) => calls.toSorted((a, b) => a.node.endIndex - b.node.endIndex);

export function readCommander(module: JavaScriptModule): ScriptInterface | undefined {
  if (!/["']commander["']/.test(module.source)) return undefined;
  const root: CommandLine = { parameters: [], subcommands: [] };
  const made = new Map<number, Subcommand>();
  let complete = !/allowUnknownOption|passThroughOptions|addCommand|addArgument|isDefault/.test(
    module.source,
  );

  function ownerOf(call: Node): CommandLine {
    const seen = new Set<number>();
    let node: Node | undefined = call;
    while (node && !seen.has(node.id)) {
      seen.add(node.id);
      node = module.resolve(field(field(node, "function"), "object"));
      const subcommand = node && made.get(node.id);
      if (subcommand) return subcommand;
    }
    return root;
  }

  for (const call of inCallOrder(module.calls)) {
    const { node, method, args } = call;
    if (!/^(command|alias|arguments?|option|requiredOption|addOption|version)$/.test(method)) continue;
    const option = method === "addOption" ? args[0]?.descendantsOfType("new_expression")[0] : undefined;
    const usage =
      method === "version"
        ? (stringOf(args[1]) ?? "-V, --version")
        : stringOf((option ? toCall(option) : call).args[0]);
    // A helper function may add its options to any command.
    const inHelper = ancestors(node).some(
      (outer) => /function/.test(outer.type) && fieldText(outer, "name") !== "main",
    );
    if (usage === undefined || inHelper) complete = false;
    if (usage === undefined) continue;
    const owner = ownerOf(node);
    if (method === "command") {
      const subcommand = subcommandIn(usage);
      owner.subcommands.push(subcommand);
      if (stringOf(args[1])) complete = false;
      else made.set(node.id, subcommand);
    } else if (method === "alias") (owner as Partial<Subcommand>).aliases?.push(usage);
    else if (method.startsWith("argument")) owner.parameters.push(...positionalsIn(usage));
    else owner.parameters.push(commanderOption(usage, option ? toCall(option) : call));
  }
  return interfaceOf("commander", {
    ...root,
    complete: complete && root.parameters.length + root.subcommands.length > 0,
  });
}

function yargsOption(module: JavaScriptModule, name: string, settings: Node | undefined): Parameter {
  const { values } = module.entries(settings);
  const names = [name, ...(module.strings(values.get("alias")) ?? [])];
  const type = stringOf(values.get("type"));
  return flagParameter(
    names.map((spelling) => (spelling.length === 1 ? `-${spelling}` : `--${spelling}`)),
    {
      type,
      values: type === "boolean" ? 0 : "unknown",
      required: values.get("demandOption")?.text === "true" && !values.has("default"),
      default: stringOf(values.get("default")) ?? values.get("default")?.text,
      choices: module.strings(values.get("choices")),
      help: stringOf(values.get("describe") ?? values.get("description")),
    },
  );
}

/** Yargs takes any flag, in several spellings, so what it accepts is never fully known. */
export function readYargs(module: JavaScriptModule): ScriptInterface | undefined {
  if (!/["']yargs(\/yargs)?["']/.test(module.source)) return undefined;
  const root: CommandLine = { parameters: [], subcommands: [] };
  const builders = new Map<number | undefined, Subcommand>();
  for (const { node, args } of inCallOrder(module.calls).filter(({ method }) => method === "command")) {
    const subcommand = subcommandIn(stringOf(args[0]) ?? "");
    if (!/^[a-z]/i.test(subcommand.name)) continue;
    root.subcommands.push(subcommand);
    builders.set(field(node, "arguments")?.id, subcommand);
  }
  for (const { node, args } of inCallOrder(module.calls).filter(({ method }) => /^options?$/.test(method))) {
    const owner = ancestors(node).flatMap(({ id }) => builders.get(id) ?? [])[0] ?? root;
    const name = stringOf(args[0]);
    const options = name ? new Map([[name, args[1]]]) : module.entries(args[0]).values;
    owner.parameters.push(...[...options].map(([key, settings]) => yargsOption(module, key, settings)));
  }
  return interfaceOf("yargs", root);
}
