import { type ScriptInterface, unique } from "@skills-coach/core";
import {
  flagParameter,
  floorOf,
  interfaceOf,
  isFlag,
  numberedParameters,
  positionalParameter,
} from "../analysis.js";
import { ancestors, children, collect, field, fieldText, type Node } from "../syntax.js";
import { type JavaScriptModule, stringOf } from "./module.js";

const fails = (statement: Node) =>
  /\bthrow\b|exit\([1-9]|exitCode = [1-9]/.test(fieldText(statement, "consequence"));

/** The conditions under which the script stops with an error before it can have done anything else. */
function refusals(module: JavaScriptModule): string[] {
  const conditions: string[] = [];
  for (const statement of module.nodes.if_statement) {
    const outer = ancestors(statement);
    const owner = outer.find(({ type }) => /function|method/.test(type));
    if (owner && fieldText(owner, "name") !== "main") continue;
    if (outer.some(({ type }) => /^(if|switch|for|for_in|while)_statement$/.test(type))) continue;
    const condition = fieldText(statement, "condition").slice(1, -1);
    if (fails(statement)) conditions.push(...(condition.includes("&&") ? [] : condition.split("||")));
    else if (/\breturn\b|exit\(/.test(statement.text) && !/help|version/.test(condition)) break;
  }
  return conditions.map((condition) => condition.trim());
}

/** The name that a condition such as `!values.input` finds missing. */
function missingIn(condition: string): string | undefined {
  const subject = /^!(.+)$|^(.+) ===? undefined$/.exec(condition)?.slice(1).find(Boolean);
  return /^(?:[\w.]+\.)?(\w+)$|^[\w.]+\[["']([\w-]+)["']\]$/
    .exec(subject ?? "")
    ?.slice(1)
    .find(Boolean);
}

/** Positional arguments that are taken from a list, by destructuring or by index. */
function readPositionals(module: JavaScriptModule, lists: Map<string, number>) {
  const names = new Map<number, string | undefined>();
  for (const declarator of module.nodes.variable_declarator) {
    const [name, value] = [field(declarator, "name"), fieldText(declarator, "value")];
    const indexed = /^(.+?)\[(\d)\]/.exec(value);
    const skipped = lists.get(indexed?.[1] ?? value);
    if (!name || skipped === undefined) continue;
    if (indexed) names.set(Number(indexed[2]) + 1 - skipped, name.text);
    if (name.type !== "array_pattern") continue;
    for (const [index, part] of name.text.slice(1, -1).split(",").entries()) {
      const identifier = /^\s*(\w+)/.exec(part)?.[1];
      if (identifier) names.set(index + 1 - skipped, identifier);
    }
  }
  const floors = refusals(module).map((condition) => {
    const [, list = "", operator = "", bound] = /^(.+)\.length\s*([<!=]=*)\s*(\d+)$/.exec(condition) ?? [];
    if (lists.has(list)) return floorOf(operator, Number(bound)) - (lists.get(list) ?? 0);
    return [...names].find(([, name]) => name === missingIn(condition))?.[0] ?? 0;
  });
  return { names, parameters: numberedParameters(names, Math.max(0, ...floors)) };
}

/** `parseArgs` of node:util. */
export function readParseArgs(module: JavaScriptModule): ScriptInterface | undefined {
  const [call, second] = module.calls.filter(({ method }) => method === "parseArgs");
  const config = module.entries(call?.args[0]);
  if (!config.values.has("options")) return undefined;
  const options = module.entries(config.values.get("options"));
  // A variable of the flag's name may have a second source, as in `values.token || process.env.TOKEN`.
  const withFallback = module.nodes.variable_declarator
    .filter((declarator) => /\|\||\?/.test(fieldText(declarator, "value")))
    .map((declarator) => fieldText(declarator, "name"));
  const needed = refusals(module)
    .filter((condition) => condition.includes(".") || !withFallback.includes(missingIn(condition) ?? ""))
    .map(missingIn);
  const flags = [...options.values].map(([name, node]) => {
    const { values } = module.entries(node);
    const [short, type, fallback] = [
      stringOf(values.get("short")),
      stringOf(values.get("type")),
      values.get("default"),
    ];
    const spellings = short ? [`--${name}`, `-${short}`] : [`--${name}`];
    if (type === "boolean" && config.values.has("allowNegative")) spellings.push(`--no-${name}`);
    return flagParameter(spellings, {
      type,
      values: type === "boolean" ? 0 : 1,
      default: stringOf(fallback) ?? fallback?.text,
      required: fallback || type === "boolean" ? false : needed.includes(name) || "unknown",
    });
  });
  const { parameters } = readPositionals(module, new Map([["positionals", 0]]));
  if (parameters.length === 0 && config.values.get("allowPositionals")?.text === "true") {
    parameters.push(positionalParameter("positionals", { values: "many" }));
  }
  const strict = config.values.get("strict")?.text ?? "true";
  const wholeLine = /^(process\.argv\.slice\(2\))?$/.test(config.values.get("args")?.text ?? "");
  return interfaceOf("parseArgs", {
    complete: config.whole && options.whole && strict === "true" && wholeLine && !second,
    parameters: [...parameters, ...flags],
  });
}

/** A script that picks its arguments out of `process.argv` by hand. What it accepts is never fully known. */
export function readArgv(module: JavaScriptModule): ScriptInterface | undefined {
  if (!/\b(process|Bun)\.argv\b|\bDeno\.args\b|\bargv\b.*process/.test(module.source)) return undefined;
  const lists = new Map([
    ["process.argv", 2],
    ["process.argv.slice(2)", 0],
  ]);
  for (const declarator of module.nodes.variable_declarator) {
    const skipped = lists.get(fieldText(declarator, "value"));
    if (skipped !== undefined) lists.set(fieldText(declarator, "name"), skipped);
  }
  const nodes = collect(module.root, ["binary_expression", "switch_case"]);
  const comparisons = nodes.binary_expression.filter((node) => /^[=!]==?$/.test(fieldText(node, "operator")));
  const tested = [
    ...comparisons.flatMap(children),
    ...nodes.switch_case.map((node) => field(node, "value")),
    ...module.calls
      .filter(({ method }) => /includes|indexOf|startsWith|^has|arg|flag|opt/i.test(method))
      .flatMap(({ args }) => args),
  ];
  const flags = unique(tested.map((node) => stringOf(node)?.replace(/=$/, "") ?? "")).filter(isFlag);

  const { names, parameters } = readPositionals(module, lists);
  const chosen = [
    ...comparisons
      .filter((node) => fieldText(node, "left") === names.get(1))
      .map((node) => field(node, "right")),
    ...nodes.switch_case
      .filter((node) => fieldText(node.parent?.parent, "value") === `(${names.get(1)})`)
      .map((node) => field(node, "value")),
  ];
  return interfaceOf("process.argv", {
    parameters: [...parameters, ...flags.map((flag) => flagParameter([flag]))],
    subcommands: unique(chosen.map((node) => stringOf(node) ?? ""))
      .filter((name) => /^[a-z][\w-]*$/.test(name))
      .map((name) => ({ name, aliases: [], parameters: [], subcommands: [] })),
  });
}
