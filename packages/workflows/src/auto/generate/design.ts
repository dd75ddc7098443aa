import { type FileTree, isInnerPath, oneLine } from "@skills-coach/core";
import { stringify } from "yaml";
import type { Design } from "./design-prompt.js";

const ownFolders = /^(references|scripts|tests|assets)(\/\w[\w.-]{0,99}){1,4}$/;
const mostFiles = 40;

export function nameOf({ name }: Pick<Design, "name">): string {
  const parts = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return parts.join("-").slice(0, 64).replace(/-$/, "");
}

const pathOf = ({ path }: Design["files"][number]) => path.replace(/^\.\//, "");

/** What keeps a design from being written to disk at all. */
export function faultsOf(design: Design, isTaken: (name: string) => boolean): string[] {
  const name = nameOf(design);
  const paths = design.files.map(pathOf);
  const lower = paths.map((path) => path.toLowerCase());
  const misplaced = paths.filter((path) => !isInnerPath(path) || !ownFolders.test(path));
  const clashing = lower.filter(
    (path, at) => lower.indexOf(path) < at || lower.some((other) => other.startsWith(`${path}/`)),
  );
  const faults = [
    name === "" && "The name has no letter from a to z.",
    name !== "" && isTaken(name) && `The name ${name} is taken.`,
    design.instructions.trim() === "" && "It has no instructions.",
    paths.length > mostFiles && `It has more than ${mostFiles} files.`,
    misplaced.length > 0 &&
      `Only files in references/, scripts/, tests/ and assets/ are allowed, not ${misplaced.join(", ")}.`,
    clashing.length > 0 && `The path ${clashing[0]} is used twice.`,
    JSON.stringify(design).includes("[REDACTED") && "It copies a [REDACTED] mark from the samples.",
  ];
  return faults.filter((fault) => fault !== false);
}

/** We write the frontmatter ourselves, so that it always loads. */
export function filesOf(design: Design): FileTree {
  const frontmatter = stringify(
    { name: nameOf(design), description: oneLine(design.description) },
    { lineWidth: 0 },
  );
  const body = design.instructions.trim().replace(/^---\r?\nname:[\s\S]*?\n---\s*/, "");
  const texts = [
    ["SKILL.md", `---\n${frontmatter}---\n\n${body}`] as const,
    ...design.files.map((file) => [pathOf(file), file.content] as const),
  ];
  return new Map(
    texts.map(([path, text]) => [
      path,
      { content: Buffer.from(text.replace(/(?<=[^\n])$/, "\n")), executable: text.startsWith("#!") },
    ]),
  );
}
