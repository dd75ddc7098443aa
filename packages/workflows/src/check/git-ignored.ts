import { posix } from "node:path";
import { type CheckedSkill, type CheckFinding, unique } from "@skills-coach/core";
import { isEnvFile } from "@skills-coach/skill-files";

const isSecret = ({ rule }: CheckFinding) => rule === "secret" || rule === "possible-secret";

/** A key in a `.env` that git ignores is where it belongs: it is neither committed nor packed. */
export async function excuseIgnored(checked: CheckedSkill, dir: string): Promise<CheckedSkill> {
  const files = unique(checked.findings.filter(isSecret).map(({ file }) => file));
  const envFiles = files.filter((file) => isEnvFile(posix.basename(file)));
  if (envFiles.length === 0) return checked;
  const { spawnSync } = await import("node:child_process");
  // A stranger's folder may bring a repository whose settings name a program to run.
  const args = ["-c", "core.fsmonitor=false", "check-ignore", "-z", "--stdin"];
  const { stdout } = spawnSync("git", args, {
    cwd: dir,
    input: envFiles.join("\0"),
    encoding: "utf8",
    timeout: 10_000,
  });
  const ignored = stdout?.split("\0") ?? [];
  return {
    ...checked,
    findings: checked.findings.filter((finding) => !(isSecret(finding) && ignored.includes(finding.file))),
  };
}
