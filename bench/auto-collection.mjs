// Gives every skill of a repository its turn of `auto improve` with no model, and prints each pull request to be read.
// Real git, gh and scripts; a local remote and a stand-in for GitHub. Put the skills' Python packages on the PATH.
// Usage: node bench/auto-collection.mjs [CLONE or URL] [OPTION...]
import { execFileSync } from "node:child_process";
import { execa } from "execa";
import { localCopy } from "./auto-setup.mjs";
import { cliPath } from "./tools.mjs";

const [source, ...options] = process.argv.slice(2);
const { dir, bare, github, env, remove } = await localCopy(source);
try {
  const { stdout, durationMs } = await execa(
    process.execPath,
    [cliPath, "auto", "improve", "--all", "--json", ...options],
    {
      ...{ cwd: dir, env, extendEnv: false },
      ...{ stderr: "inherit", reject: false },
    },
  );
  const { turns, error } = JSON.parse(stdout);
  if (error) throw new Error(error);
  for (const { title, body, baseRefName, headRefOid } of github.pulls) {
    const patch = execFileSync("git", ["-C", bare, "diff", "--unified=2", baseRefName, headRefOid]);
    console.log(`# ${title}\n\n${body}\n${patch}`);
  }
  const totals = {};
  for (const { skill, outcome, score, reason } of turns) {
    totals[outcome] = (totals[outcome] ?? 0) + 1;
    if (outcome !== "healthy") console.log(`${skill} (${score}) ${outcome}: ${reason}`);
  }
  console.log(`No model, ${turns.length} turns in ${Math.round(durationMs / 1000)} s:`, totals);
} finally {
  remove();
}
