import { only, type Parameter, type ScriptInterface, type Subcommand } from "@skills-coach/core";
import { flagParameter, interfaceOf, positionalParameter } from "../analysis.js";
import { children, field, fieldText, type Node } from "../syntax.js";
import { commandOf, decoratorsOf, splitSwitches } from "./click.js";
import {
  keyword,
  type PythonModule,
  parameterName,
  positionalArguments,
  receiverOf,
  toCall,
} from "./module.js";

function readParameter(module: PythonModule, parameter: Node): Parameter {
  const marker = parameter
    .descendantsOfType("call")
    .find((call) => /^(Option|Argument)$/.test(toCall(call).method));
  const value = field(parameter, "value");
  const given = marker ? positionalArguments(marker) : [];
  // As a default value the marker's first argument is the default; inside `Annotated` it is a flag.
  const fallback = marker && marker.id === value?.id ? (given.shift() ?? keyword(marker, "default")) : value;
  const supplied = marker && ["envvar", "prompt", "default_factory"].some((name) => keyword(marker, name));
  const type =
    /^(?:Annotated\[\s*)?(?:Optional\[)?([\w.]*)/.exec(fieldText(parameter, "type"))?.[1] || undefined;
  const known = {
    type,
    required: (!fallback || fallback.type === "ellipsis") && !supplied,
    default: fallback?.type === "ellipsis" ? undefined : (module.text(fallback) ?? fallback?.text),
    help: marker && module.text(keyword(marker, "help")),
  };
  const name = parameterName(parameter);
  if (marker ? toCall(marker).method === "Argument" : !value) {
    return positionalParameter(name, { ...known, values: /^list$/i.test(type ?? "") ? "many" : 1 });
  }
  const isSwitch =
    type === "bool" || /^(True|False)$/.test(fallback?.text ?? "") || (marker && keyword(marker, "count"));
  const dashed = name.toLowerCase().replaceAll("_", "-");
  const implied = isSwitch ? [`--${dashed}`, `--no-${dashed}`] : [`--${dashed}`];
  const spelled = splitSwitches(given.flatMap((node) => module.text(node) ?? []));
  return flagParameter(spelled.length > 0 ? spelled : implied, { ...known, values: isSwitch ? 0 : 1 });
}

function parametersOf(module: PythonModule, definition: Node): Parameter[] {
  return children(field(definition, "parameters"))
    .filter((parameter) => !/Context$/.test(fieldText(parameter, "type")) && parameter.text !== "*")
    .map((parameter) => readParameter(module, parameter));
}

export function readTyper(module: PythonModule): ScriptInterface | undefined {
  if (!/^[ \t]*(import|from) typer\b/m.test(module.source)) return undefined;
  // An `Annotated` alias hides the flags of the parameters that use it.
  let complete = !/ignore_unknown_options|allow_extra_args|\bcls\s*=|=\s*Annotated\[/.test(module.source);
  // So does `app.command()(build)`, for a function of another file.
  if (/^[ \t]*\w+\.command\(/m.test(module.source)) complete = false;
  const run = module.calls.find(({ callee }) => callee === "typer.run");
  const main = run && module.functions.get(positionalArguments(run.node)[0]?.text ?? "");
  if (main) return interfaceOf("typer", { complete, parameters: parametersOf(module, main) });

  const apps = new Map<string, Subcommand & { isGroup?: boolean }>();
  for (const { node } of module.calls.filter(({ method }) => method === "Typer")) {
    const name = module.text(keyword(node, "name")) ?? "";
    apps.set(fieldText(node.parent, "left"), { name, aliases: [], parameters: [], subcommands: [] });
  }
  for (const definition of module.nodes.function_definition) {
    for (const { node, callee, method } of decoratorsOf(definition)) {
      const app = apps.get(callee.split(".")[0] ?? "");
      if (!app) continue;
      const parameters = parametersOf(module, definition);
      if (method === "command") app.subcommands.push({ ...commandOf(module, definition, node), parameters });
      else Object.assign(app, { parameters, isGroup: true });
    }
  }
  const roots = new Set(apps.values());
  for (const { node } of module.calls.filter(({ method }) => method === "add_typer")) {
    const [parent, child] = [receiverOf(node), positionalArguments(node)[0]].map((app) =>
      apps.get(app?.text ?? ""),
    );
    const name = module.text(keyword(node, "name")) ?? child?.name;
    if (parent) parent.isGroup = true;
    if (!parent || !child || !name) complete = false;
    else if (roots.delete(child)) {
      parent.subcommands.push({
        name,
        aliases: [],
        parameters: child.parameters,
        subcommands: child.subcommands,
      });
    }
  }
  const [root] = roots;
  if (!root) return undefined;
  // An app with one command and no callback is that command.
  const { parameters, subcommands } = (root.isGroup ? undefined : only(root.subcommands)) ?? root;
  return interfaceOf("typer", { complete: complete && roots.size === 1, parameters, subcommands });
}
