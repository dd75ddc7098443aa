import { digits, lineAt, type Skill } from "@skills-coach/core";
import { evidentSpelling, frontmatterBlockOf, textOf } from "@skills-coach/skill-files";
import type { Observation, ReviewInput } from "../rule.js";

type Fault = Pick<Observation, "rule" | "message" | "fix"> & { key?: string };
type Fields = Record<string, unknown>;

const specified = ["name", "description", "license", "compatibility", "metadata", "allowed-tools"];
const extensions = {
  "Claude Code": [
    ...["when_to_use", "argument-hint", "arguments", "disable-model-invocation", "user-invocable"],
    ...["disallowed-tools", "model", "effort", "context", "agent", "background", "hooks", "paths", "shell"],
  ],
  OpenClaw: [
    "homepage",
    "user-invocable",
    "disable-model-invocation",
    "command-dispatch",
    "command-tool",
    "command-arg-mode",
  ],
};
const known = [...specified, ...Object.values(extensions).flat()];

const openClawMaxBytes = 256_000;

const lengthOf = (text: string) => [...text].length;
const isMap = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Where a top-level key stands in the entry file. */
export function placeOfKey(skill: Skill, key?: string): Pick<Observation, "file" | "line"> {
  const entry = frontmatterBlockOf(skill).entries.find((item) => item.key === key);
  return { file: skill.entry, line: entry ? lineAt(textOf(skill.files, skill.entry), entry.start) : 1 };
}

export function templateNote(skill: Skill): Observation | undefined {
  const isSlot = (text: string) => /^(\{[^\n]*\}|<[^<>\n]*>)$/.test(text);
  // Such as .github/PULL_REQUEST_TEMPLATE/skill.md.
  const isForm = skill.entry !== "SKILL.md" && skill.description === "" && /template/i.test(skill.folder);
  if (!isForm && (!isSlot(skill.name) || !isSlot(skill.description))) return undefined;
  return {
    rule: "template",
    message: `The name and description are ${isForm ? "absent" : "placeholders"}, so this is a template and not a skill.`,
    fix: "Fill them in, or keep the file under another name.",
    ...placeOfKey(skill, "name"),
  };
}

function isWellFormed(name: string): boolean {
  // The reference validator takes letters of any script.
  const words = /^[ -~]*$/.test(name) ? /^[a-z\d]+(-[a-z\d]+)*$/ : /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u;
  return words.test(name) && name === name.toLowerCase();
}

function* nameFaults(name: string, folder: string): Generator<Fault> {
  const key = "name";
  if (name === "") {
    yield {
      rule: "name-missing",
      message: "There is no name, so agents use the folder's.",
      fix: `Add \`name: ${folder}\`.`,
    };
    return;
  }
  if (lengthOf(name) > 64) {
    const message = `The name has ${lengthOf(name)} characters, and Codex skips a skill with more than 64.`;
    yield { rule: "name-too-long", key, message, fix: "Shorten the name." };
  }
  if (!isWellFormed(name)) {
    const message = `The name "${name}" is not lowercase letters and digits joined by single hyphens.`;
    yield {
      rule: "name-format",
      key,
      message,
      fix: isWellFormed(folder) ? `Change it to ${folder}.` : "Rename the skill and its folder.",
    };
  }
  if (name !== folder && name.normalize("NFKC") !== folder.normalize("NFKC")) {
    const message = `The name "${name}" differs from the folder, ${folder}, so agents call the skill by different names.`;
    yield { rule: "name-mismatch", key, message, fix: "Give the skill and its folder the same name." };
  }
}

function* descriptionFaults(description: string): Generator<Fault> {
  const key = "description";
  if (description.length > 1024 && lengthOf(description) > 1024) {
    const message = `The description has ${digits(lengthOf(description))} characters, and the specification allows 1,024.`;
    yield {
      rule: "description-too-long",
      key,
      message,
      fix: "Shorten it, and move the detail into the instructions.",
    };
  }
  if (/[<>]/.test(description)) {
    const message = "The description holds < or >. Agents load it, but skill-creator's packager refuses it.";
    yield { rule: "description-brackets", key, message, fix: "Say it without angle brackets." };
  }
}

function* keyFaults(fields: Fields, allowed: readonly string[] = []): Generator<Fault> {
  const extra = Object.keys(fields).filter((key) => !specified.includes(key) && !allowed.includes(key));
  const documented = extra.filter((key) => known.includes(key));
  if (documented.length > 0) {
    const readers = Object.entries(extensions).filter(([, keys]) =>
      documented.some((key) => keys.includes(key)),
    );
    yield {
      rule: "agent-key",
      key: documented[0],
      message: `The specification lacks ${documented.join(", ")} (read by ${readers.map(([agent]) => agent).join(" and ")}), so strict validators and uploads refuse the skill.`,
      fix: "If the skill is for those agents only, turn this rule off.",
    };
  }
  const unknown = extra.filter((key) => !known.includes(key));
  if (unknown.length > 0) {
    const respellings = unknown.flatMap((key) => {
      const meant = evidentSpelling(key, known);
      // One letter more makes another word of a short key, as `agents` is of `agent`.
      const isEvident = meant && !(meant in fields) && (meant.length > 6 || meant === key.toLowerCase());
      return isEvident ? `Change ${key} to ${meant}.` : [];
    });
    const rest =
      respellings.length < unknown.length
        ? ["Put keys of your own under metadata, or list them in check.allowed_keys."]
        : [];
    const message = `Claude Code, Codex and OpenClaw don't read ${unknown.join(", ")}, and strict validators refuse the skill for it.`;
    yield { rule: "unknown-key", key: unknown[0], message, fix: [...respellings, ...rest].join(" ") };
  }
}

function* valueFaults(fields: Fields): Generator<Fault> {
  const isText = (value: unknown) => typeof value === "string";
  const isSwitch = (value: unknown) => /^(true|false)$/i.test(String(value));
  const expectations: [key: string, form: string, fits: (value: unknown) => boolean][] = [
    ["name", "text", isText],
    ["description", "text", isText],
    ["license", "text", isText],
    [
      "compatibility",
      "text of 1 to 500 characters",
      (value) => isText(value) && value !== "" && lengthOf(value) <= 500,
    ],
    ["metadata", "a map of keys to values", isMap],
    ["allowed-tools", "text or a list of tools", (value) => [value].flat().every(isText)],
    ["disable-model-invocation", "true or false", isSwitch],
    ["user-invocable", "true or false", isSwitch],
  ];
  for (const [key, form, fits] of expectations) {
    if (fields[key] == null || fits(fields[key])) continue;
    yield {
      rule: "field-value",
      key,
      message: `The value of ${key} is not ${form}.`,
      fix: `Make it ${form}.`,
    };
  }
  const { metadata } = fields;
  const legacy =
    isMap(metadata) && !metadata.openclaw && ["clawdbot", "moltbot", "clawdis"].find((key) => metadata[key]);
  if (legacy) {
    const message = `OpenClaw ignores metadata.${legacy}, and with it the requirements that stand there.`;
    yield { rule: "legacy-metadata", key: "metadata", message, fix: `Rename ${legacy} to openclaw.` };
  }
}

/** Holds frontmatter that loads against the specification and each agent's limits. */
export function fields({ skill, allowedKeys }: ReviewInput): Observation[] {
  const block = frontmatterBlockOf(skill);
  const faults: Fault[] = [];
  const bytes = skill.files.get(skill.entry)?.content.length ?? 0;
  if (bytes > openClawMaxBytes) {
    const message = `The file has ${digits(bytes)} bytes, and OpenClaw skips one of more than ${digits(openClawMaxBytes)} by default.`;
    faults.push({ rule: "file-too-large", message, fix: "Move the detail into files under references/." });
  }
  if (block.placement === "first" && !block.error) {
    faults.push(...nameFaults(block.name, skill.folder), ...descriptionFaults(block.description));
    faults.push(...keyFaults(block.fields, allowedKeys), ...valueFaults(block.fields));
  }
  return faults.map(({ key, ...fault }) => ({ ...fault, ...placeOfKey(skill, key) }));
}
