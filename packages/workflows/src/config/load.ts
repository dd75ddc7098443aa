import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { CoachError, count, messageOf, parseInput, type StageContext } from "@skills-coach/core";
import { decode, describeYamlFault, isWithin, parseYaml } from "@skills-coach/skill-files";
import { closest } from "fastest-levenshtein";
import { isNode, isScalar } from "yaml";
import * as z from "zod";
import { inertKeys } from "./inert-keys.js";
import { type Config, configSchema } from "./schema.js";

const defaultFile = "skills-coach.yaml";

type Settings = Record<string, unknown>;

const isSection = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function keysOf(schema: z.core.$ZodType, path = ""): string[] {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : schema;
  if (!(inner instanceof z.ZodObject)) return [path];
  return Object.entries(inner.shape).flatMap(([key, child]) => keysOf(child, path ? `${path}.${key}` : key));
}

/** Settings by dotted key. A key with no value counts as left out. */
function flatten(settings: Settings, file: string, known: string[], prefix = ""): [string, unknown][] {
  return Object.entries(settings).flatMap(([name, value]): [string, unknown][] => {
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
    if (value === null) return [];
    if (!holdsKeys) return [[key, value]];
    if (!isSection(value)) throw new CoachError("input", `${file}: ${key} must hold settings, not a value.`);
    return flatten(value, file, known, `${key}.`);
  });
}

function nest(entries: [string, unknown][]): Settings {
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

function readSettings(file: string): Settings {
  const text = readText(file);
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

/** Whether the working folder lies in the skill at `root`, or in one of the skills below it. */
function standsInSkill(root: string, folder = process.cwd()): boolean {
  if (!isWithin(root, folder)) return false;
  if (readdirSync(folder).some((name) => /^skill\.md$/i.test(name))) return true;
  return folder !== root && standsInSkill(root, dirname(folder));
}

/** Reads the config file, if there is one, and lays the overrides (by dotted key) over it. */
export function loadConfig(
  input: { file?: string; overrides?: Settings; skillPath?: string } = {},
  { onEvent }: StageContext = {},
): Config {
  const { skillPath, overrides = {} } = input;
  // A skill under test is data: a config inside it could name a model, a host or a variable.
  const inSkill =
    skillPath && existsSync(skillPath) && standsInSkill(realpathSync(skillPath.replace(/skill\.md$/i, ".")));
  const file = input.file ?? (existsSync(defaultFile) && !inSkill ? defaultFile : undefined);
  if (!file && existsSync(defaultFile)) {
    onEvent?.({
      type: "notice",
      message: `${defaultFile} is inside the skill, so it is read only with --config.`,
    });
  }
  const entries = file ? flatten(readSettings(file), file, [...keysOf(configSchema), ...inertKeys]) : [];
  const inert = entries.filter(([key]) => inertKeys.includes(key));
  if (inert[0]) {
    const message = `${file}: ${count(inert.length, "setting")} of Skills-Coach 2.3, such as ${inert[0][0]}, ${inert.length === 1 ? "has" : "have"} no effect here.`;
    onEvent?.({ type: "notice", message });
  }
  if (file) parseInput(configSchema, nest(entries), file);
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  return parseInput(configSchema, nest([...entries, ...given]), "An option");
}
