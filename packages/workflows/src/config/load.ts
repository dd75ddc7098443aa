import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { CoachError, count, messageOf, parseInput, type StageContext } from "@skills-coach/core";
import { decode, describeYamlFault, parseYaml } from "@skills-coach/skill-files";
import { closest } from "fastest-levenshtein";
import { isNode, isScalar } from "yaml";
import * as z from "zod";
import { accept, type Entry, isAccepted, needsConsent, pathKeys } from "./consent.js";
import { findConfig } from "./find.js";
import { inertKeys } from "./inert-keys.js";
import { type Config, configSchema } from "./schema.js";

type Settings = Record<string, unknown>;

const isSection = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function keysOf(schema: z.core.$ZodType, path = ""): string[] {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : schema;
  if (!(inner instanceof z.ZodObject)) return [path];
  return Object.entries(inner.shape).flatMap(([key, child]) => keysOf(child, path ? `${path}.${key}` : key));
}

/** Settings by dotted key. A key with no value counts as left out. */
function flatten(settings: Settings, file: string, known: string[], prefix = ""): Entry[] {
  return Object.entries(settings).flatMap(([name, value]): Entry[] => {
    const key = prefix + name;
    const holdsKeys = known.some((other) => other.startsWith(`${key}.`));
    if (!holdsKeys && !known.includes(key)) {
      const depth = key.split(".").length;
      const misplaced = known.find((other) => other.endsWith(`.${name}`) || other === name);
      const nearest =
        misplaced ??
        closest(
          key.toLowerCase(),
          known.map((other) => other.split(".").slice(0, depth).join(".")),
        );
      throw new CoachError("input", `${file}: there is no setting ${key}. Did you mean ${nearest}?`);
    }
    if (value === null || value === undefined) return [];
    if (!holdsKeys) return [[key, value]];
    if (!isSection(value)) throw new CoachError("input", `${file}: ${key} must hold settings, not a value.`);
    return flatten(value, file, known, `${key}.`);
  });
}

function nest(entries: Entry[]): Settings {
  const settings: Settings = {};
  for (const [key, value] of entries) {
    const path = key.split(".");
    let section = settings;
    for (const name of path.slice(0, -1)) {
      section[name] ??= {};
      section = section[name] as Settings;
    }
    section[path.at(-1) ?? ""] = value;
  }
  return settings;
}

function readText(file: string): string {
  try {
    return decode(readFileSync(file));
  } catch (error) {
    throw new CoachError("input", `Can't read ${file}: ${messageOf(error)}`);
  }
}

function readSettings(file: string, text: string): Settings {
  // A key may be repeated, as in the file of Skills-Coach 2.3, as long as its value is too.
  const valueAfter = (key: unknown) =>
    isNode(key) ? /^[^#\n]*/.exec(text.slice(key.range?.[1]))?.[0].trim() : "";
  const parsed = parseYaml(text, {
    uniqueKeys: (a, b) =>
      isScalar(a) &&
      isScalar(b) &&
      a.value === b.value &&
      (valueAfter(a) !== valueAfter(b) || valueAfter(a) === ":"),
  });
  const refusal = (fault: string) => new CoachError("input", `Can't read ${file}: it ${fault}.`);
  if (!("value" in parsed)) throw refusal(describeYamlFault(parsed, text));
  if (parsed.value === null || isSection(parsed.value)) return parsed.value ?? {};
  throw refusal("must be a list of `key: value` lines");
}

const knownKeys = () => [...keysOf(configSchema), ...inertKeys];

function readEntries(file: string, text: string): Entry[] {
  const entries = flatten(readSettings(file, text), file, knownKeys());
  parseInput(configSchema, nest(entries), file);
  return entries;
}

/** A config file that was found, and not named. */
export interface FoundConfig {
  file: string;
  /** The settings that have no effect until the user accepts the file, as `key: value`. */
  withheld: string[];
  /** Remembers, for this user, that the file is accepted as it now is. */
  accept(): void;
}

function openFound(path: string): FoundConfig & { entries: Entry[] } {
  const file = relative(".", path);
  const text = readText(file);
  const all = readEntries(file, text);
  const asking = all.filter((entry) => needsConsent(entry, path));
  const withheld = asking.length === 0 || isAccepted(path, text) ? [] : asking;
  const placed = ([key, value]: Entry): Entry =>
    pathKeys.includes(key)
      ? [key, relative(".", resolve(dirname(path), String(value))) || "."]
      : [key, value];
  const entries = all.filter((entry) => !withheld.includes(entry)).map(placed);
  // A variable that is not handed to the sandbox is a secret all the same.
  if (withheld.some(([key]) => key === "sandbox.variables")) {
    const lists = all.filter(([key]) => key === "sandbox.variables" || key === "secret_variables");
    entries.push(["secret_variables", lists.flatMap(([, names]) => names)]);
  }
  return {
    file,
    entries,
    withheld: withheld.map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
    accept: () => accept(path, text),
  };
}

/** The config file that `loadConfig` would find from a folder, for a program that can ask the user about it. */
export function foundConfig(skillPath?: string, from?: string): FoundConfig | undefined {
  const { file } = findConfig(skillPath, from);
  return file ? openFound(file) : undefined;
}

function fileEntries(
  input: ConfigInput,
  notice: (message: string) => void,
): { file: string; entries: Entry[] } {
  if (input.file) return { file: input.file, entries: readEntries(input.file, readText(input.file)) };
  const { file: path, passedOver } = findConfig(input.skillPath);
  if (passedOver)
    notice(`${relative(".", passedOver)} is inside the skill, so it is read only with --config.`);
  if (!path) return { file: "", entries: [] };
  const { file, entries, withheld } = openFound(path);
  if (withheld.length > 0)
    notice(
      `${file} is not accepted, so these have no effect: ${withheld.join("; ")}. If you trust it, name it with --config.`,
    );
  return { file, entries };
}

interface ConfigInput {
  /** Naming a file is consent to all that it holds. */
  file?: string;
  overrides?: Settings;
  skillPath?: string;
}

const statedKeys = new WeakMap<Config, string[]>();

/** Whether a file or an override gave this setting, which otherwise has its default. */
export const isStated = (config: Config, key: string) => statedKeys.get(config)?.includes(key) ?? true;

/**
 * Reads the config file, if there is one, and lays the overrides (by dotted key, or nested) over it. Of a file that
 * was found, the models, grants and raised caps apply only once the user has accepted it.
 */
export function loadConfig(input: ConfigInput = {}, { onEvent }: StageContext = {}): Config {
  const notice = (message: string) => onEvent?.({ type: "notice", message });
  const { file, entries } = fileEntries(input, notice);
  const inert = entries.filter(([key]) => inertKeys.includes(key));
  if (inert[0])
    notice(
      `${file}: ${count(inert.length, "setting")} of Skills-Coach 2.3, such as ${inert[0][0]}, ${inert.length === 1 ? "has" : "have"} no effect here.`,
    );
  const all = [...entries, ...flatten(input.overrides ?? {}, "An option", knownKeys())];
  const config = parseInput(configSchema, nest(all), "An option");
  statedKeys.set(
    config,
    all.map(([key]) => key),
  );
  return config;
}
