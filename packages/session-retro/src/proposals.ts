import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CoachError, type Inventory, messageOf, type RetroReport, type Suggestion } from "@skills-coach/core";
import { diffTrees, isUtf8Text, textTree, writeChanges } from "@skills-coach/skill-files";
import { applyPatch, parsePatch } from "diff";
import { catalogueOf } from "./catalogue.js";
import { skillOfText } from "./discover-skills.js";

type Proposal = RetroReport["proposals"][number];

const sha256 = (content: Buffer) => createHash("sha256").update(content).digest("hex");
const contentAt = (path: string) => (existsSync(path) ? readFileSync(path) : undefined);
const sameText = (a: string, b: string) =>
  a.replaceAll("\r\n", "\n").trim() === b.replaceAll("\r\n", "\n").trim();

export function diffOfEntry(before: string | undefined, after: string): string {
  return diffTrees(
    textTree(before === undefined ? {} : { "SKILL.md": before }),
    textTree({ "SKILL.md": after }),
  );
}

/** The text after a diff. A new skill's diff may be its whole text, with or without a plus before each line. */
function patched(text: string | undefined, diff: string): string {
  if (text === undefined && /^\+?---\r?\n/.test(diff))
    return diff.startsWith("+") ? diff.replace(/^\+/gm, "") : diff;
  const patches = parsePatch(diff).filter(({ hunks }) => hunks.length > 0);
  if (patches.length > 1) throw new Error("it changes more than SKILL.md");
  if (!patches[0])
    throw new Error(text === undefined ? "it is no SKILL.md with frontmatter" : "it is no unified diff");
  const result = applyPatch(text ?? "", patches[0]);
  if (result === false)
    throw new Error(
      text === undefined ? "there is no such skill" : "the lines that it changes are not there",
    );
  return result;
}

/** Beside the repository's other skills, or else where its agent looks. */
function placeFor(name: string, { repo, skills, harness }: Inventory): string {
  const places = [".claude/skills", ".agents/skills", ".codex/skills", "skills"].map((place) =>
    join(repo, place),
  );
  const used = places.find((place) => skills.some(({ path }) => dirname(dirname(path)) === place));
  return join(
    used ?? join(repo, /codex|openclaw/.test(harness) ? ".agents/skills" : ".claude/skills"),
    name,
    "SKILL.md",
  );
}

function propose(skill: string, suggestions: Suggestion[], inventory: Inventory, runFolder: string) {
  const known = inventory.skills.find(({ name }) => name === skill);
  if (!known && !/^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(skill))
    throw new Error("a new skill's name must be like-this");
  const path = known?.path ?? placeFor(skill, inventory);
  const content = contentAt(path);
  if (known && !content) throw new Error(`${path} is gone`);
  if (content && !isUtf8Text(content)) throw new Error(`${path} is not UTF-8`);
  const before = content?.toString();
  const text = suggestions.reduce((current, { diff }) => patched(current, diff), before) ?? "";
  if (text === before) throw new Error("it changes nothing");
  const loads = (version: string) => skillOfText(skill, version).description !== "";
  if (!loads(text) && (before === undefined || loads(before)))
    throw new Error("it leaves no frontmatter with a description");
  for (const { proposed_path, diff } of suggestions) {
    const drafted = proposed_path && contentAt(resolve(runFolder, proposed_path))?.toString();
    if (drafted && !sameText(drafted, text) && !sameText(drafted, patched(before, diff))) {
      throw new Error(`it does not give ${proposed_path}. Make the diff again`);
    }
  }
  const folder = skill.replace(/[^\w-]/g, "_");
  const proposal: Proposal = {
    skill,
    path,
    proposed: `proposed/${folder}/SKILL.md`,
    base_sha256: content ? sha256(content) : null,
  };
  return { proposal, text, diff: diffOfEntry(before, text) };
}

/** Tries the diffs on the skills as they are now. Several for one skill must apply one after the other. */
export function proposalsFrom(suggestions: readonly Suggestion[], inventory: Inventory, runFolder: string) {
  const { find } = catalogueOf(inventory.skills);
  const errors: string[] = [];
  const drafts: ReturnType<typeof propose>[] = [];
  for (const [skill, own] of Map.groupBy(suggestions, ({ skill }) => find(skill) ?? skill)) {
    try {
      drafts.push(propose(skill, own, inventory, runFolder));
    } catch (error) {
      errors.push(`The diff for ${skill} does not apply: ${messageOf(error)}.`);
    }
  }
  return { errors, drafts };
}

/** What applying a proposal would do. It throws, now and again at the writing, if the skill changed meanwhile. */
export function planProposal({ skill, path, proposed, base_sha256 }: Proposal, runFolder: string) {
  if (basename(path).toLowerCase() !== "skill.md")
    throw new CoachError("input", `${path} is not a SKILL.md.`);
  const text = readFileSync(resolve(runFolder, proposed), "utf8");
  function current(): string | undefined {
    const content = contentAt(path);
    if ((content ? sha256(content) : null) === base_sha256 || content?.toString() === text)
      return content?.toString();
    throw new CoachError(
      "input",
      `${skill} has changed since the suggestion was checked. Run \`retro aggregate\` again.`,
    );
  }
  const tree = (content?: string) => textTree(content === undefined ? {} : { [basename(path)]: content });
  return {
    diff: diffOfEntry(current(), text),
    apply: () => writeChanges(dirname(path), tree(current()), tree(text)),
  };
}
