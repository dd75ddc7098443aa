import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { cli, json, root } from "./run-cli.js";

const shipped = join(root, "plugin/skills");
const names = readdirSync(shipped);

test("our own skills pass check --strict", async () => {
  const { exitCode, stdout } = await cli(tempFolder(), ["check", shipped, "--strict", "--json"]);
  expect(JSON.parse(stdout).skills.map(({ name, findings }) => [name, findings])).toEqual(
    names.map((name) => [name, []]),
  );
  expect(exitCode).toBe(0);
});

test.each(names)("the evals of %s are ready", async (name) => {
  expect((await cli(tempFolder(), ["preflight", join(shipped, name)])).exitCode).toBe(0);
});

test.each([
  ["claude-code", ".claude/skills", ".claude/skills"],
  ["codex", ".agents/skills", ".agents/skills"],
  ["openclaw", "skills", ".openclaw/skills"],
])("install-skills puts them where %s looks, without their evals", async (agent, inProject, inHome) => {
  const [project, HOME] = [tempFolder(), tempFolder()];
  await cli(project, ["install-skills", agent], { HOME });
  expect(readdirSync(join(project, inProject))).toEqual(names);
  expect(readdirSync(HOME)).toEqual([]);

  await cli(project, ["install-skills", agent, "--global"], { HOME });
  expect(readdirSync(join(HOME, inHome, "skills-coach"))).toEqual(["SKILL.md"]);
});

test("install-skills replaces an edited copy only with --force, and keeps the user's own files", async () => {
  const project = tempFolder();
  const installed = (file) => join(project, "skills/skills-coach", file);
  const statuses = async (...args) =>
    (await json(project, ["install-skills", "openclaw", ...args])).skills.map(({ status }) => status);
  await statuses();
  writeFileSync(installed("notes.md"), "Mine.");
  expect(await statuses()).toEqual(names.map(() => "up to date"));

  appendFileSync(installed("SKILL.md"), "My own rule.\n");
  const refused = await cli(project, ["install-skills", "openclaw"]);
  expect([refused.exitCode, refused.stderr]).toEqual([3, expect.stringContaining("--force")]);
  expect(readFileSync(installed("SKILL.md"), "utf8")).toContain("My own rule.");

  expect((await statuses("--force"))[0]).toBe("replaced");
  expect(readFileSync(installed("SKILL.md"), "utf8")).not.toContain("My own rule.");
  expect(existsSync(installed("notes.md"))).toBe(true);
});
