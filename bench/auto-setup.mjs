import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { githubStandIn } from "../test/auto/github-stand-in.mjs";
import { root } from "./tools.mjs";

/** A checkout of a skill repository whose remote is a local copy, with a home of its own and a stand-in for GitHub. */
export async function localCopy(source = "https://github.com/tradermonty/claude-trading-skills") {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "auto-")));
  const [home, bare, dir] = ["home", "remote.git", "claude-trading-skills"].map((name) => join(top, name));
  mkdirSync(home);
  execFileSync("git", ["clone", "--quiet", "--bare", source, bare]);
  execFileSync("git", ["clone", "--quiet", bare, dir]);
  const github = await githubStandIn(bare);
  const PATH = `${join(root, ".tools/github/bin")}:${process.env.PATH}`;
  function remove() {
    github.stop();
    rmSync(top, { recursive: true, force: true });
  }
  return {
    home,
    bare,
    dir,
    github,
    remove,
    env: { ...github.env, PATH, HOME: home, GH_REPO: "acme/skills" },
  };
}
