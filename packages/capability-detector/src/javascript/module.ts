import { children, collect, field, fieldText, type Node } from "../syntax.js";

export interface Call {
  node: Node;
  callee: string;
  /** The last part of the callee. */
  method: string;
  args: Node[];
}

export function toCall(node: Node): Call {
  const target = field(node, "function") ?? field(node, "constructor");
  const method = (field(target, "property") ?? target)?.text.slice(-80) ?? "";
  // In a long chain each callee holds the whole chain before it, so only short ones are kept.
  const callee = target && target.endIndex - target.startIndex < 80 ? target.text : `.${method}`;
  return { node, callee, method, args: children(field(node, "arguments")) };
}

export function stringOf(node: Node | undefined): string | undefined {
  const isPlain = node?.type === "string" || (node?.type === "template_string" && !node.text.includes("${"));
  return isPlain ? node.text.slice(1, -1) : undefined;
}

export type JavaScriptModule = ReturnType<typeof readModule>;

export function readModule(root: Node) {
  const nodes = collect(root, [
    "call_expression",
    "new_expression",
    "variable_declarator",
    "import_statement",
    "export_statement",
    "function_declaration",
    "if_statement",
    "try_statement",
    "throw_statement",
  ]);
  const declarations = new Map(
    nodes.variable_declarator.map((node) => [fieldText(node, "name"), field(node, "value")]),
  );

  /** Follows a name to what it was declared as, past TypeScript's `as const`. */
  function resolve(node: Node | undefined): Node | undefined {
    const value = node?.type.endsWith("identifier") ? (declarations.get(node.text) ?? node) : node;
    return value?.type === "as_expression" || value?.type === "satisfies_expression"
      ? children(value)[0]
      : value;
  }

  /** The entries of an object literal, and whether they are all of it. */
  function entries(node: Node | undefined): { values: Map<string, Node | undefined>; whole: boolean } {
    const object = resolve(node);
    const values = new Map<string, Node | undefined>();
    let whole = object?.type === "object";
    for (const entry of whole ? children(object) : []) {
      const key = field(entry, "key");
      if (entry.type === "shorthand_property_identifier") values.set(entry.text, resolve(entry));
      else if (!key || key.type === "computed_property_name") whole = false;
      else values.set(stringOf(key) ?? key.text, resolve(field(entry, "value")));
    }
    return { values, whole };
  }

  function strings(node: Node | undefined): string[] | undefined {
    const list = resolve(node);
    const found = list?.type === "array" ? children(list).map(stringOf) : [stringOf(list)];
    return found.every((text) => text !== undefined) ? found : undefined;
  }

  const calls = [...nodes.call_expression, ...nodes.new_expression].map(toCall);
  return { root, source: root.text, nodes, calls, resolve, entries, strings };
}
