import { join } from "node:path";
import { CoachError, oneLine } from "@skills-coach/core";
import { gitGuards, withoutFilters } from "@skills-coach/skill-files";

/**
 * The checkout's root, the `base` commit, and the absolute paths that differ between the working tree and the point where it left `ref`, as a pull request
 * shows them. What `ref` gained since then is no change of ours.
 */
export async function changedSince(
  dir: string,
  ref: string,
): Promise<{ root: string; base: string; files: string[] }> {
  const { execa } = await import("execa");
  try {
    const { stdout: root } = await execa({ cwd: dir })`git ${gitGuards} rev-parse --show-toplevel`;
    const git = execa({ cwd: root, stripFinalNewline: true });
    const { stdout: base } = await git`git ${gitGuards} merge-base --end-of-options ${ref} HEAD`;
    const lists = await Promise.all([
      git`git ${gitGuards} ${withoutFilters(root)} diff --no-ext-diff --no-textconv --ignore-submodules=dirty --name-only --no-renames -z ${base} --`,
      git`git ${gitGuards} ls-files --others --exclude-standard -z`,
    ]);
    const paths = lists.flatMap(({ stdout }) => stdout.split("\0").filter(Boolean));
    return { root, base, files: paths.map((path) => join(root, path)) };
  } catch (error) {
    const { stderr, exitCode } = Object(error);
    const cause = oneLine(stderr || (exitCode ? "it shares no history with HEAD" : "git is not installed"));
    throw new CoachError(
      "input",
      `--changed-since ${ref} can't be used (${cause}). In CI, fetch the whole history first, as fetch-depth: 0 does.`,
    );
  }
}
