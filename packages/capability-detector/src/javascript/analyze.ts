import { unique } from "@skills-coach/core";
import {
  type Analysis,
  type FormatSigns,
  formatsIn,
  type Import,
  noInterface,
  withMarkdown,
} from "../analysis.js";
import { ancestors, children, field, fieldText, lineOf, type Node } from "../syntax.js";
import { readArgv, readParseArgs } from "./builtin-parsers.js";
import { readCommander, readYargs } from "./library-parsers.js";
import { type JavaScriptModule, readModule, stringOf } from "./module.js";

const reads: FormatSigns = [
  ["json", /^JSON\.parse$|readJson/],
  ["yaml", /^yaml\.(parse|load)/i],
  ["csv", /^Papa\.parse$|parseCsv|csvParse/i],
  ["xml", /XMLParser|parseXml|xml2js/i],
  ["markdown", /^(marked|matter|markdownit)\b/i],
  ["text", /readFile|createReadStream/],
];
const writes: FormatSigns = [
  ["json", /^JSON\.stringify$|writeJson/],
  ["yaml", /^yaml\.(stringify|dump)/i],
  ["csv", /^Papa\.unparse$|toCsv|csvFormat/i],
  ["text", /writeFile|^console\.log$|stdout\.write$/],
];

function importsOf({ nodes, calls }: JavaScriptModule): Import[] {
  const statements = [...nodes.import_statement, ...nodes.export_statement].filter(
    (node) => field(node, "source") && !/^\w+ type\b/.test(node.text),
  );
  const loads = calls.filter(({ callee }) => callee === "require" || callee === "import");
  return [...statements.map((node) => field(node, "source")), ...loads.map(({ args }) => args[0])].flatMap(
    (node) => {
      const module = stringOf(node);
      if (!node || !module) return [];
      const handlers = ancestors(node).flatMap((outer) => field(outer, "handler") ?? []);
      return [
        { module, line: lineOf(node), optional: handlers.some(({ text }) => !/\bthrow\b|exit\(/.test(text)) },
      ];
    },
  );
}

function environmentOf({ root, source, nodes }: JavaScriptModule): string[] {
  if (!source.includes("process.env")) return [];
  const read = root
    .descendantsOfType(["member_expression", "subscript_expression"])
    .filter((node) => fieldText(node, "object") === "process.env")
    .map((node) => field(node, "property")?.text ?? stringOf(field(node, "index")));
  const destructured = nodes.variable_declarator
    .filter((node) => fieldText(node, "value") === "process.env")
    .flatMap((node) => children(field(node, "name")).map(({ text }) => /^\w+/.exec(text)?.[0]));
  return unique([...read, ...destructured].filter((name) => name !== undefined));
}

export function analyzeJavaScript(root: Node): Analysis {
  const module = readModule(root);
  const { nodes, source } = module;
  const callees = module.calls.map(({ callee }) => callee);
  const accepted =
    readCommander(module) ?? readYargs(module) ?? readParseArgs(module) ?? readArgv(module) ?? noInterface();
  const arrows = nodes.variable_declarator.filter((node) => field(node, "value")?.type === "arrow_function");
  const writesFiles = callees.some((callee) => callee.includes("writeFile"));
  return {
    ...accepted,
    isProgram: accepted.parser !== "none",
    imports: importsOf(module),
    changesImportPath: false,
    inputFormats: formatsIn(callees, reads),
    outputFormats: withMarkdown(formatsIn(callees, writes), writesFiles, source),
    environment: environmentOf(module),
    functions: unique([...nodes.function_declaration, ...arrows].map((node) => fieldText(node, "name"))),
    hasErrorHandling: nodes.try_statement.length > 0 || callees.some((callee) => callee.endsWith(".catch")),
    hasValidation:
      nodes.throw_statement.length > 0 ||
      nodes.if_statement.some((node) => /exit\([1-9]/.test(fieldText(node, "consequence"))),
  };
}
