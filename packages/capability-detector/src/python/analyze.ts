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
import { readArgparse } from "./argparse.js";
import { readArgv } from "./argv.js";
import { readClick } from "./click.js";
import { type PythonModule, positionalArguments, readModule } from "./module.js";
import { readTyper } from "./typer.js";

const reads: FormatSigns = [
  ["json", /^json\.loads?$|\.read_json$/],
  ["yaml", /^yaml\.\w*load/],
  ["csv", /^csv\.(Dict)?[rR]eader$|\.read_csv$/],
  ["xml", /(ET|etree|ElementTree|minidom)\.(parse|parseString|fromstring)$/],
  ["markdown", /^(markdown|frontmatter)\./],
  ["text", /\.(read|readlines|read_text)$/],
];
const writes: FormatSigns = [
  ["json", /^json\.dumps?$|\.to_json$/],
  ["yaml", /^yaml\.\w*dump/],
  ["csv", /^csv\.(Dict)?[wW]riter$|\.to_csv$/],
  ["xml", /(ET|etree|ElementTree)\.tostring$|\.to(pretty)?xml$/],
  ["text", /^print$|\.(write|writelines|write_text|echo)$/],
];

/** An import is optional when it is conditional, or when a handler carries on without it. */
function isOptional(statement: Node): boolean {
  return ancestors(statement).some((node) => {
    if (node.type === "if_statement") return !fieldText(node, "condition").includes("__name__");
    if (node.type !== "try_statement") return node.type === "except_clause";
    const handlers = children(node).filter(({ type }) => type === "except_clause");
    return handlers.some(
      ({ text }) =>
        /^except\s*:|(Import|ModuleNotFound)Error|Exception/.test(text) &&
        (!/exit\(|\braise\b/.test(text) || /^[ \t]*(from|import) /m.test(text)),
    );
  });
}

function importsOf({ nodes }: PythonModule): Import[] {
  return [...nodes.import_statement, ...nodes.import_from_statement].flatMap((statement) => {
    const from = field(statement, "module_name")?.text;
    const names = statement.childrenForFieldName("name").map((name) => (field(name, "name") ?? name).text);
    const modules = from ? (names.length > 0 ? names : ["*"]).map((name) => `${from}.${name}`) : names;
    const optional = isOptional(statement);
    return modules.map((module) => ({ module, optional, line: lineOf(statement) }));
  });
}

function environmentOf(module: PythonModule): string[] {
  const lookups = module.calls.filter(({ callee }) => /(^|\.)(getenv|environ\.get)$/.test(callee));
  const subscripts = module.source.includes("environ[") ? module.root.descendantsOfType("subscript") : [];
  const names = [
    ...lookups.map(({ node }) => positionalArguments(node)[0]),
    ...subscripts
      .filter(
        (node) =>
          /(^|\.)environ$/.test(fieldText(node, "value")) && field(node.parent, "left")?.id !== node.id,
      )
      .map((node) => field(node, "subscript")),
  ];
  return unique(names.flatMap((name) => module.texts(name) ?? []));
}

export function analyzePython(root: Node): Analysis {
  const module = readModule(root);
  const callees = module.calls.map(({ callee }) => callee);
  const accepted =
    readTyper(module) ?? readClick(module) ?? readArgparse(module) ?? readArgv(module) ?? noInterface();
  const writesFiles = callees.some((callee) => /\.write(_text|lines)?$/.test(callee));
  return {
    ...accepted,
    isProgram: accepted.parser !== "none" || /__name__\s*==\s*["']__main__/.test(module.source),
    imports: importsOf(module),
    changesImportPath: callees.some((callee) => callee.startsWith("sys.path.")),
    inputFormats: formatsIn(callees, reads),
    outputFormats: withMarkdown(formatsIn(callees, writes), writesFiles, module.source),
    environment: environmentOf(module),
    functions: [...module.functions.keys()],
    hasErrorHandling: module.nodes.try_statement.length > 0,
    hasValidation:
      module.nodes.raise_statement.length > 0 ||
      callees.some((callee) => /valid|parser\.error$|\.(exists|is_?file|is_?dir)$/i.test(callee)),
  };
}
