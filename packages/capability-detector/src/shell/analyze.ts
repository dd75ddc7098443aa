import { type Parameter, type ScriptInterface, unique } from "@skills-coach/core";
import {
  type Analysis,
  type FormatSigns,
  flagParameter,
  floorOf,
  formatsIn,
  interfaceOf,
  isFlag,
  noInterface,
  numberedParameters,
  withMarkdown,
} from "../analysis.js";
import { ancestors, children, collect, field, fieldText, lineOf, type Node } from "../syntax.js";

/** Builtins, and the programs that every Unix has. */
const standard = new Set(
  `alias awk base64 basename bash break builtin cat cd chmod chown clear cmp comm command continue cp cut date
  declare df diff dirname disown du echo env eval exec exit export expr false find fold getopt getopts grep
  gunzip gzip hash head hostname id kill let ln local ls mapfile mkdir mkfifo mktemp mv nl nohup od paste popd
  printf ps pushd pwd read readarray readlink realpath return rm rmdir sed seq set sh shift shopt sleep sort
  source stat sudo tail tar tee test time touch tput tr trap true type ulimit umask uname uniq unset wait wc
  which whoami xargs`.split(/\s+/),
);
const shellVariables =
  /^(BASH.*|HOME|PATH|PWD|OLDPWD|USER|SHELL|IFS|OPT(ARG|IND)|RANDOM|LINENO|SECONDS|OSTYPE|E?UID|PPID|REPLY|FUNCNAME|PIPESTATUS|TMPDIR)$/;

const reads: FormatSigns = [
  ["json", /^jq$/],
  ["yaml", /^yq$/],
  ["xml", /^xmllint$/],
  ["text", /^(cat|read|grep|awk|sed)$/],
];
const writes: FormatSigns = [["text", /^(echo|printf|cat|tee)$/]];

const unquoted = (text: string) => text.replace(/^["']|["']$/g, "");
const inFunction = (node: Node) => ancestors(node).some(({ type }) => type === "function_definition");
const patternsOf = (item: Node) => item.childrenForFieldName("value").map(({ text }) => unquoted(text));

function readGetopts(commands: Node[]): Parameter[] {
  const call = commands.find((command) => fieldText(command, "name") === "getopts");
  return [...fieldText(call, "argument").matchAll(/([A-Za-z])(:?)/g)].map(([, letter, colon]) =>
    flagParameter([`-${letter}`], { values: colon ? 1 : 0 }),
  );
}

function readCaseFlags(items: Node[]): Parameter[] {
  return items.flatMap((item) => {
    const patterns = patternsOf(item);
    const flags = patterns.map((pattern) => pattern.replace(/=\*$/, "")).filter(isFlag);
    const takesValue =
      patterns.some((pattern) => pattern.endsWith("=*")) ||
      /\$\{?2|shift 2|shift\b[\s\S]*\$\{?1/.test(item.text);
    return flags.length > 0 ? [flagParameter(flags, { values: takesValue ? 1 : 0 })] : [];
  });
}

/** How many arguments the script insists on, by a top-level test of `$#` or by `${1:?}`. */
function demanded(root: Node): number {
  const floors = children(root).map(({ text }) => {
    const guard = /^(?:if )?\[\[? "?\$#"? (-\w\w) (\d+) \]\]?(?:\s*;?\s*then|\s*&&)/.exec(text);
    if (guard && /\bexit [1-9]/.test(text)) return floorOf(guard[1] ?? "", Number(guard[2]));
    return Number(/^\w+="?\$\{(\d):?\?/.exec(text)?.[1] ?? 0);
  });
  return Math.max(0, ...floors);
}

function readInterface(
  root: Node,
  nodes: Record<"command" | "case_statement" | "variable_name", Node[]>,
): ScriptInterface {
  const source = root.text;
  if (!/\$\{?[1-9@*#]|\bgetopts\b|^[ \t]*(source|\.) |\bfor \w+\s*(;|\n|do)/m.test(source))
    return noInterface();
  const getopts = readGetopts(nodes.command);
  const items = (statement: Node) => children(statement).filter(({ type }) => type === "case_item");
  const flags = [...getopts, ...readCaseFlags(nodes.case_statement.flatMap(items))];
  for (const [, flag = ""] of source.matchAll(/\$\{?\w+(?::-)?\}?"? ==? ["']?(--?[A-Za-z][\w-]*)/g)) {
    if (!flags.some((known) => known.flags.includes(flag))) flags.push(flagParameter([flag]));
  }

  const names = new Map<number, string | undefined>();
  for (const node of nodes.variable_name.filter(({ text }) => /^[1-9]$/.test(text))) {
    const outer = ancestors(node);
    if (outer.some(({ type }) => type === "function_definition" || type === "while_statement")) continue;
    const name = field(
      outer.find(({ type }) => type === "variable_assignment"),
      "name",
    )?.text.toLowerCase();
    if (!names.get(Number(node.text))) names.set(Number(node.text), name);
  }
  const subcommands = nodes.case_statement
    .filter((statement) => {
      const subject = /\$\{?(\w+)/.exec(fieldText(statement, "value"))?.[1]?.toLowerCase();
      return subject === "1" ? !inFunction(statement) : subject !== undefined && subject === names.get(1);
    })
    .flatMap(items)
    .map((item) => patternsOf(item).filter((pattern) => /^[a-z][\w-]*$/.test(pattern)))
    .flatMap(([name, ...aliases]) => (name ? [{ name, aliases, parameters: [], subcommands: [] }] : []));
  return interfaceOf(getopts.length > 0 ? "getopts" : "shell arguments", {
    parameters: [...numberedParameters(names, demanded(root)), ...flags],
    subcommands,
  });
}

/** Upper-case variables that the script reads and never sets, or sets only to their own value or a default. */
function environmentOf(variables: Node[]): string[] {
  const isRead = (node: Node) => /expansion$|^subscript$/.test(node.parent?.type ?? "");
  const set = variables.filter(
    (node) => !isRead(node) && !fieldText(node.parent, "value").includes(`{${node.text}:`),
  );
  const own = new Set(set.map(({ text }) => text));
  const read = unique(variables.filter(isRead).map(({ text }) => text));
  return read.filter((name) => /^[A-Z][A-Z\d_]+$/.test(name) && !own.has(name) && !shellVariables.test(name));
}

export function analyzeShell(root: Node): Analysis {
  const nodes = collect(root, [
    "command",
    "case_statement",
    "variable_name",
    "function_definition",
    "test_command",
  ]);
  const source = root.text;
  const functions = nodes.function_definition.map((node) => fieldText(node, "name"));
  const programs = nodes.command.map((node) => ({ module: fieldText(node, "name"), line: lineOf(node) }));
  const names = programs.map(({ module }) => module);
  const filledByRead = nodes.command.filter((node) => fieldText(node, "name") === "read").flatMap(children);
  return {
    ...readInterface(root, nodes),
    isProgram: true,
    imports: programs
      .filter(
        ({ module }) =>
          /^[a-z][\w.+-]*$/i.test(module) && !standard.has(module) && !functions.includes(module),
      )
      .map((program) => ({ ...program, optional: source.includes(`command -v ${program.module}`) })),
    changesImportPath: false,
    inputFormats: formatsIn(names, reads),
    outputFormats: withMarkdown(formatsIn(names, writes), />\s*["$\w]/.test(source), source),
    environment: environmentOf(nodes.variable_name).filter(
      (name) => !filledByRead.some(({ text }) => text === name),
    ),
    functions,
    hasErrorHandling: /^[ \t]*(set -\w*e|trap )|\|\|\s*(exit|\{|die)/m.test(source),
    hasValidation:
      (nodes.test_command.length > 0 && /\bexit [1-9]/.test(source)) || /\$\{\w+:\?/.test(source),
  };
}
