import { createRequire } from "node:module";
import { lineAt, messageOf } from "@skills-coach/core";
import type { ParseOptions } from "yaml";
import { limits } from "./limits.js";
import { readSimpleYaml } from "./simple-yaml.js";

export interface YamlFault {
  message: string;
  offset: number;
  /** The YAML may be valid, but it is more than we read. */
  beyondLimit?: boolean;
}

/** Loading it takes as long as checking a skill does. `#yaml` is mapped in package.json, so that a bundle can carry it. */
let library: typeof import("yaml") | undefined;

const beyond = (message: string): YamlFault => ({ message, offset: 0, beyondLimit: true });
const tooDeep = beyond(`nests more than ${limits.yamlDepth} levels deep`);

/** A value that holds itself, through an alias, is too deep as well. */
export function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** Parses YAML within the limits on size, nesting and aliases. */
export function parseYaml(
  text: string,
  options: { kilobytes?: number } & Pick<ParseOptions, "uniqueKeys"> = {},
): { value: unknown } | YamlFault {
  const { kilobytes = limits.yamlKilobytes, uniqueKeys = true } = options;
  if (text.length > kilobytes * 1024) return beyond(`is larger than ${kilobytes} KB`);
  const simple = readSimpleYaml(text);
  if (simple) return { value: simple };
  library ??= createRequire(import.meta.url)("#yaml") as typeof import("yaml");
  try {
    const document = library.parseDocument(text, { prettyErrors: false, logLevel: "silent", uniqueKeys });
    const [error] = document.errors;
    if (error) {
      const overflowed = document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION");
      return overflowed ? tooDeep : { message: error.message, offset: error.pos[0] };
    }
    const value: unknown = document.toJS({ maxAliasCount: limits.yamlAliases });
    return isDeeperThan(limits.yamlDepth, value) ? tooDeep : { value };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep;
    const message = messageOf(error);
    if (message.startsWith("Excessive alias"))
      return beyond(`expands to more than ${limits.yamlAliases} aliases`);
    return { message, offset: 0 };
  }
}

/** A fault as the end of a sentence about its file. */
export function describeYamlFault({ message, offset, beyondLimit }: YamlFault, text: string): string {
  return beyondLimit ? message : `is not valid YAML: ${message} at line ${lineAt(text, offset)}`;
}
