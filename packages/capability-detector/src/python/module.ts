import { ancestors, children, collect, field, fieldText, isInside, type Node } from "../syntax.js";

export interface Call {
  node: Node;
  /** Such as `parser.add_argument`. */
  callee: string;
  /** The last part of the callee. */
  method: string;
}

const sequences = ["list", "tuple", "set", "expression_list"];
const deepest = 12;

export function toCall(node: Node): Call {
  const callee = fieldText(node, "function");
  return { node, callee, method: callee.slice(callee.lastIndexOf(".") + 1) };
}

export function receiverOf(call: Node): Node | undefined {
  return field(field(call, "function"), "object");
}

export function positionalArguments(call: Node): Node[] {
  return children(field(call, "arguments")).filter(
    ({ type }) => type !== "keyword_argument" && type !== "dictionary_splat",
  );
}

export function keyword(call: Node, name: string): Node | undefined {
  const isIt = (argument: Node) =>
    argument.type === "keyword_argument" && fieldText(argument, "name") === name;
  return field(children(field(call, "arguments")).find(isIt), "value");
}

export function parameterName(parameter: Node): string {
  return (field(parameter, "name") ?? children(parameter)[0] ?? parameter).text;
}

export type PythonModule = ReturnType<typeof readModule>;

/** A parsed module, with just enough evaluation to follow names to the literals that they hold. */
export function readModule(root: Node) {
  const nodes = collect(root, [
    "call",
    "assignment",
    "function_definition",
    "import_statement",
    "import_from_statement",
    "try_statement",
    "raise_statement",
  ]);
  const calls = nodes.call.map(toCall);
  const functions = new Map(nodes.function_definition.map((node) => [fieldText(node, "name"), node]));
  let assignments: Map<string, Node[]> | undefined;

  const scopeOf = (node: Node) => ancestors(node).find(({ type }) => type === "function_definition");

  function assignedIn(scope: Node | undefined, name: Node, anywhere: boolean): Node | undefined {
    assignments ??= Map.groupBy(nodes.assignment, (node) => fieldText(node, "left"));
    const inScope = (assignments.get(name.text) ?? []).filter((node) => scopeOf(node)?.id === scope?.id);
    return field(
      inScope.findLast((node) => anywhere || node.endIndex <= name.startIndex),
      "right",
    );
  }

  function loopValues(loop: Node, name: string, depth: number): Node[] | undefined {
    const target = field(loop, "left");
    const position = children(target).findIndex((part) => part.text === name);
    if (target?.text !== name && position === -1) return undefined;
    const items = elements(field(loop, "right"), depth) ?? [loop];
    return position === -1 ? items : items.map((item) => children(item)[position] ?? loop);
  }

  function passedValues(definition: Node, name: string): Node[] | undefined {
    const parameters = children(field(definition, "parameters")).filter(({ text }) => text !== "self");
    const position = parameters.findIndex((parameter) => parameterName(parameter) === name);
    if (position === -1) return undefined;
    const fallback = field(parameters[position], "value") ?? definition;
    const uses = calls.filter(({ method }) => method === fieldText(definition, "name"));
    const passed = uses.map(
      ({ node }) => keyword(node, name) ?? positionalArguments(node)[position] ?? fallback,
    );
    return passed.length > 0 ? passed : [definition];
  }

  function bindings(name: Node, depth: number): Node[] | undefined {
    let nested = false;
    for (const outer of ancestors(name)) {
      if (outer.type === "for_statement" && isInside(name, field(outer, "body"))) {
        const looped = loopValues(outer, name.text, depth);
        if (looped) return looped;
      } else if (outer.type === "function_definition" || outer.type === "module") {
        const scope = outer.type === "module" ? undefined : outer;
        const assigned = assignedIn(scope, name, nested);
        const found = assigned ? [assigned] : scope && passedValues(scope, name.text);
        if (found) return found;
        nested = true;
      }
    }
  }

  function returned(call: Node): Node[] | undefined {
    const definition = functions.get(fieldText(call, "function"));
    return definition?.descendantsOfType("return_statement").flatMap((statement) => children(statement));
  }

  // A recursive function would otherwise be followed without end.
  const following = new Set<number>();

  /** The expressions that a node may stand for. What can't be followed comes back as it is. */
  function values(node: Node, depth = 0): Node[] {
    if (depth > deepest || following.has(node.id)) return [node];
    following.add(node.id);
    let next: Node[] | undefined;
    if (node.type === "identifier") next = bindings(node, depth + 1);
    if (node.type === "parenthesized_expression") next = children(node);
    if (node.type === "call") next = returned(node);
    const found = next?.length ? next.flatMap((value) => values(value, depth + 1)) : [node];
    following.delete(node.id);
    return found;
  }

  function elements(node: Node | undefined, depth = 0): Node[] | undefined {
    const [value, other] = node ? values(node, depth) : [];
    return value && !other && sequences.includes(value.type) ? children(value) : undefined;
  }

  function literal(node: Node): string | undefined {
    if (["integer", "float"].includes(node.type)) return node.text;
    if (node.type !== "string" && node.type !== "concatenated_string") return undefined;
    if (node.descendantsOfType("interpolation").length > 0) return undefined;
    return node
      .descendantsOfType("string_content")
      .map((part) => part.text)
      .join("");
  }

  /** Every text that a node may stand for, or undefined if any of them is unknown. */
  function texts(node: Node | undefined): string[] | undefined {
    const found = node && values(node).map(literal);
    return found?.every((text) => text !== undefined) ? found : undefined;
  }

  function text(node: Node | undefined): string | undefined {
    const found = texts(node);
    return found?.length === 1 ? found[0] : undefined;
  }

  function textList(node: Node | undefined): string[] | undefined {
    const found = elements(node)?.map(text);
    return found?.every((item) => item !== undefined) ? found : undefined;
  }

  return { root, source: root.text, nodes, calls, functions, values, elements, texts, text, textList };
}
