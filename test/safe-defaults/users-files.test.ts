import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { sandboxTest, skillText, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { cli, json } from "../run-cli.js";
import { project, under } from "./project.js";

const twoFaults = { "demo/Guide.md": "See [more](more.md).\n", "demo/More.md": "More.\n" };
const body = "See [the guide](guide.md).";
const apply = ["apply", "latest", "--yes"];
const read = (...path) => readFileSync(join(...path), "utf8");

async function coached() {
  const dir = project(twoFaults, body);
  expect((await json(dir, ["coach", "demo"])).changes).toHaveLength(2);
  return dir;
}

test.each([".agents/skills", ".claude/skills", "skills"])("no run lands in %s", async (place) => {
  const dir = tempFolder(under(`${place}/demo`, { "SKILL.md": skillText(body), "Guide.md": "" }));
  const inside = join(dir, place, "demo");
  expect((await json(inside, ["coach", "."])).runDir).toContain(join(dir, "skills-coach-runs/"));
  expect(readdirSync(join(dir, place))).toEqual(["demo"]);
  expect(await json(inside, apply)).toMatchObject({ applied: true });
});

test("in a copy of the project, apply changes the copy", async () => {
  const [first, second] = [await coached(), tempFolder()];
  cpSync(first, second, { recursive: true, verbatimSymlinks: true });
  expect(await json(second, apply)).toMatchObject({ skillDir: join(second, "demo") });
  expect([first, second].map((dir) => read(dir, "demo/SKILL.md").includes("Guide.md"))).toEqual([
    false,
    true,
  ]);
});

test("after a kill between two files, the next apply finishes the job", async () => {
  const dir = await coached();
  const killer = `const fs = require("node:fs"), rename = fs.renameSync; let drafts = 0;
    fs.renameSync = (from, to) => (from.endsWith("draft") && ++drafts === 2 ? process.kill(process.pid, "SIGKILL") : rename(from, to));`;
  const preload = join(tempFolder({ "kill.cjs": killer }), "kill.cjs");
  expect((await cli(dir, apply, { NODE_OPTIONS: `--require ${preload}` })).signal).toBe("SIGKILL");
  expect(await json(dir, apply)).toMatchObject({ applied: true, proven: true });
  expect(readdirSync(join(dir, "demo")).sort()).toEqual(["Guide.md", "More.md", "SKILL.md", "evals"]);
  expect(read(dir, "demo/SKILL.md") + read(dir, "demo/Guide.md")).toMatch(/\(Guide\.md\)[\s\S]*\(More\.md\)/);
});

test("apply refuses a read-only file, and keeps a file's links and owner", async () => {
  const dir = await coached();
  const [entry, guide] = ["SKILL.md", "Guide.md"].map((name) => join(dir, "demo", name));
  chmodSync(entry, 0o444);
  expect((await cli(dir, apply)).stderr).toContain("SKILL.md is read-only");
  expect(read(guide)).toBe(twoFaults["demo/Guide.md"]);
  chmodSync(entry, 0o644);
  linkSync(entry, join(dir, "linked.md"));
  const owner = process.getuid() === 0 ? 1234 : process.getuid();
  chownSync(guide, owner, process.getgid());
  expect((await cli(dir, apply)).exitCode).toBe(0);
  expect([read(dir, "linked.md"), statSync(guide).uid]).toEqual([
    expect.stringContaining("(Guide.md)"),
    owner,
  ]);
});

test("cleanup counts each skill apart, names what it removes, and spares the user's notes", async () => {
  const dir = project({
    "other/SKILL.md": skillText("Hi."),
    "skills-coach.yaml": "output: {max_runs_to_keep: 1}",
  });
  const run = (skill) => json(dir, ["coach", skill]);
  const [only, noted] = [await run("demo"), await run("other")];
  writeFileSync(join(noted.runDir, "notes.md"), "Mine.");
  const plain = await run("other");
  expect((await cli(dir, ["coach", "other"])).stderr).toContain(`Removed ${plain.runId}`);
  expect([only, noted, plain].map(({ runDir }) => existsSync(runDir))).toEqual([true, true, false]);
  expect((await cli(dir, ["runs", "cleanup", "0", "--force"])).stdout).toContain("it holds notes.md");
});

sandboxTest("a later run removes the workspaces of one that was killed", async () => {
  const env = { TMPDIR: tempFolder() };
  const dir = project({ "demo/wait.sh": "touch up; sleep 20\n" }, "```sh\nbash wait.sh\n```");
  const child = cli(dir, ["coach", "demo"], env);
  const hasStarted = () => readdirSync(env.TMPDIR, { recursive: true }).some((path) => path.endsWith("/up"));
  await expect.poll(hasStarted, { timeout: 20_000 }).toBe(true);
  child.kill("SIGKILL");
  await child;
  writeFileSync(join(dir, "demo/wait.sh"), "true\n");
  await cli(dir, ["coach", "demo"], env);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
