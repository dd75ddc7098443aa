import { createRequire } from "node:module";
import type { Language } from "@skills-coach/core";
import type { Node, Parser, Tree } from "web-tree-sitter";

export type { Node };

type Grammar = Language | "tsx";

/** `#wasm` is mapped in package.json, so that a bundle can carry its own copies of these files. */
const wasmFile = (name: string) => createRequire(import.meta.url).resolve(`#wasm/${name}.wasm`);

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

async function loadParser(grammar: Grammar): Promise<Parser> {
  runtime ??= import("web-tree-sitter").then(async (module) => {
    await module.Parser.init({ locateFile: () => wasmFile("web-tree-sitter") });
    return module;
  });
  const { Parser, Language } = await runtime;
  const file = wasmFile(`tree-sitter-${grammar === "shell" ? "bash" : grammar}`);
  return new Parser().setLanguage(await Language.load(file));
}

/** Real code takes a tenth of the time that is allowed. Some nonsense takes time by the square. */
function parseInTime(parser: Parser, text: string): Tree {
  const allowedMs = 1000 + text.length / 200;
  const [started, usage] = [Date.now(), process.cpuUsage()];
  // On a busy machine the clock runs on while we wait, so processor time decides.
  const isLate = () => Date.now() - started > allowedMs && process.cpuUsage(usage).user > allowedMs * 1000;
  const tree = parser.parse(text, null, { progressCallback: isLate });
  if (tree) return tree;
  parser.reset();
  throw new RangeError("The script takes too long to parse.");
}

/** The tree lives in WebAssembly memory, and only while `read` runs. */
export async function withSyntaxTree<T>(grammar: Grammar, text: string, read: (root: Node) => T): Promise<T> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = parseInTime(await parser, text);
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

export const field = (node: Node | null | undefined, name: string) =>
  node?.childForFieldName(name) ?? undefined;
export const fieldText = (node: Node | null | undefined, name: string) => field(node, name)?.text ?? "";
export const lineOf = (node: Node) => node.startPosition.row + 1;

export function children(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => child.type !== "comment") ?? [];
}

/** From the parent outwards. */
export function ancestors(node: Node): Node[] {
  const all: Node[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) all.push(parent);
  return all;
}

export function isInside(node: Node, outer: Node | undefined): boolean {
  return outer !== undefined && outer.startIndex <= node.startIndex && node.endIndex <= outer.endIndex;
}

/** Collects nodes of several types in one walk, which costs far less than a walk for each. */
export function collect<Type extends string>(root: Node, types: Type[]): Record<Type, Node[]> {
  const found = Object.fromEntries(types.map((type): [string, Node[]] => [type, []]));
  for (const node of root.descendantsOfType(types)) found[node.type]?.push(node);
  return found as Record<Type, Node[]>;
}

export function firstErrorLine(root: Node): number | null {
  if (!root.hasError) return null;
  let node = root;
  for (let next: Node | undefined = root; next; next = node.children.find((child) => child.hasError))
    node = next;
  return lineOf(node);
}
