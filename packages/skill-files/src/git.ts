import { spawnSync } from "node:child_process";

/** A folder may bring a repository whose settings name programs to run. Every git command on one starts with these. */
export const gitGuards = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];

/** What a git command that only reads prints. Null where there is no git or no repository. */
export function askGit(cwd: string, args: readonly string[], input?: string): string | null {
  const options = { cwd, input, encoding: "utf8", timeout: 30_000, maxBuffer: 2 ** 26 } as const;
  // In a container the checkout is often another user's.
  const { status, stdout } = spawnSync("git", [...gitGuards, "-c", "safe.directory=*", ...args], options);
  return status === 0 ? stdout : null;
}

/** For a command that reads or writes files' content: turns off the filter programs that the repository itself names. */
export function withoutFilters(cwd: string): string[] {
  const lines =
    askGit(cwd, ["config", "--show-scope", "--name-only", "--get-regexp", "^filter\\."])?.split("\n") ?? [];
  const drivers = lines.flatMap((line) => /^(?:local|worktree)\t(filter\..+)\.\w+$/.exec(line)?.[1] ?? []);
  return [...new Set(drivers)].flatMap((driver) =>
    ["clean=", "smudge=", "process=", "required=false"].flatMap((setting) => ["-c", `${driver}.${setting}`]),
  );
}
