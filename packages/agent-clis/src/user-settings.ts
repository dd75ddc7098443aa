import { existsSync, readFileSync } from "node:fs";

/**
 * Some top-level texts from the user's settings for a CLI, in JSON or TOML. Only the choice of model and the
 * provider's address are ever taken from there.
 */
export function userSettings(file: string, keys: readonly string[]): Record<string, string> {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const settings = file.endsWith(".json") ? fromJson(text) : fromToml(text);
  return Object.fromEntries(
    keys.flatMap((key) => (typeof settings[key] === "string" ? [[key, settings[key]]] : [])),
  );
}

function fromJson(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

function fromToml(text: string): Record<string, unknown> {
  const [top = ""] = text.split(/^\s*\[/m);
  const pairs = top.matchAll(/^\s*(\w+)\s*=\s*["']([^"'\\\n]*)["']/gm);
  return Object.fromEntries(Array.from(pairs, ([, key, value]) => [key, value]));
}
