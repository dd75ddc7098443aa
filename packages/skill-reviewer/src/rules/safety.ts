import { posix } from "node:path";
import { type FileTree, lineAt, type Skill } from "@skills-coach/core";
import { findSecrets } from "@skills-coach/redactor";
import { frontmatterOf, isEnvFile, isText, levelOf, textOf, wholeTree } from "@skills-coach/skill-files";
import type { Observation, ReviewInput } from "../rule.js";
import { placeOfKey } from "./fields.js";
import { hiddenInstructions, hiddenUnicode } from "./hidden-text.js";
import { type RiskyCommand, riskyCommands } from "./risky-commands.js";

const findingsPerRuleAndFile = 20;

/** ELF, Mach-O in its three forms, and a Windows program. */
const programMagic = /^(7f454c46|c[ef]faedfe|cafebabe|4d5a9000)$/;
const media = /^(89504e47|ffd8ff|47494638|25504446|504b0304|1f8b|774f46|00010000|4f54544f|52494646)/;

function secrets(file: string, text: string): Observation[] {
  const isEnv = isEnvFile(posix.basename(file));
  const reported = findSecrets(text, { formatsOnly: !isEnv }).filter(
    ({ certainty }) => certainty === "sure" || (isEnv && certainty === "guess"),
  );
  return reported.slice(0, findingsPerRuleAndFile).map(({ label, start, certainty }): Observation => {
    const fix = "Revoke it, remove it from the file and its history, and read it from a variable.";
    const place = { file, line: lineAt(text, start), fix };
    if (certainty === "guess")
      return { rule: "possible-secret", message: `This may be a secret (${label}).`, ...place };
    // The tests of a tool that finds secrets need lifelike ones.
    if (levelOf(file) === "test" && /redact|scan|detect|mask|saniti[sz]|fake|dummy/i.test(text)) {
      return {
        rule: "secret",
        severity: "warning",
        message: `A test holds a secret (${label}), or a lifelike fake.`,
        ...place,
      };
    }
    return { rule: "secret", message: `The file holds a secret (${label}).`, ...place };
  });
}

function* automaticCommands({ skill }: ReviewInput): Generator<Observation> {
  const fix = "Read them before you install the skill.";
  if (frontmatterOf(skill).hooks) {
    const message = "Claude Code runs the skill's hooks by itself while the skill is in use.";
    yield { rule: "runs-on-load", message, fix, ...placeOfKey(skill, "hooks") };
  }
  const text = textOf(skill.files, skill.entry);
  const inline = /!(?<!\S!)`[^`\n]+`/.exec(text);
  if (inline) {
    const message = "Claude Code runs each !`command` when it loads the skill, before the model sees it.";
    yield { rule: "runs-on-load", message, fix, file: skill.entry, line: lineAt(text, inline.index) };
  }
}

function inFile(tree: FileTree, file: string, content: Buffer): (Observation | RiskyCommand)[] {
  const magic = content.toString("hex", 0, 4);
  if (programMagic.test(magic) || /\.pyc$/i.test(file)) {
    const message = `${file} is compiled, so what it does can't be checked.`;
    return [
      { rule: "unchecked-code", message, fix: "Ship the source, or say how to install it.", file, line: 1 },
    ];
  }
  // A shell runs a script that has stray bytes in it, so only what is known to be no text is passed over.
  if (media.test(magic) && content.includes(0)) return [];
  const text = textOf(tree, file);
  const found: (Observation | RiskyCommand)[][] = [
    secrets(file, text),
    riskyCommands(file, text, findingsPerRuleAndFile),
  ];
  if (!text.includes("\0") || levelOf(file) === "markdown") found.push(hiddenUnicode(file, text));
  if (levelOf(file) === "markdown") found.push(hiddenInstructions(file, text, findingsPerRuleAndFile));
  return found.flat();
}

/** One finding for a command that stands in many places, at the place that an agent is likeliest to act on. */
function onceEach(commands: RiskyCommand[], { entry }: Skill): Observation[] {
  const order = ["code", "markdown", "config", "test"];
  const rank = ({ file }: RiskyCommand) => (file === entry ? -1 : order.indexOf(levelOf(file)));
  return [...Map.groupBy(commands, ({ subject }) => subject).values()].flatMap((places) => {
    const [first, ...again] = places.toSorted((a, b) => rank(a) - rank(b));
    if (!first) return [];
    const where = again.slice(0, 5).map(({ file, line }) => `${file}:${line}`);
    const more =
      again.length > 0
        ? ` It comes again at ${where.join(", ")}${again.length > 5 ? " and elsewhere" : ""}.`
        : "";
    return [{ ...first, fix: first.fix + more }];
  });
}

/** What to know before installing a stranger's skill. It looks at every file, the evals and tests included. */
export function safety(input: ReviewInput): Observation[] {
  const linksOut = input.skill.skipped
    .filter(({ cause, isShared }) => cause === "outside" && !isShared)
    .map(
      ({ path }): Observation => ({
        rule: "symlink-out",
        message: `${path} is a link out of the skill, so an agent that opens it reads another file of the machine.`,
        fix: "Replace the link with a copy of the file.",
        file: path,
        line: 1,
      }),
    );
  const tree = wholeTree(input.skill);
  const inFiles = [...tree].flatMap(([file, { content }]) => inFile(tree, file, content));
  const commands = inFiles.filter((found) => "subject" in found);
  const others = inFiles.filter((found) => !("subject" in found));
  return [...linksOut, ...others, ...onceEach(commands, input.skill), ...automaticCommands(input)];
}

/** Where a skill holds a secret that `check` calls an error. */
export function secretsIn(skill: Skill): { file: string; line: number }[] {
  const tree = wholeTree(skill);
  return [...tree]
    .filter(([, { content }]) => isText(content))
    .flatMap(([file]) => secrets(file, textOf(tree, file)))
    .filter(({ rule, severity }) => rule === "secret" && severity !== "warning");
}
