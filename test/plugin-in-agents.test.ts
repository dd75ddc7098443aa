import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { scriptedServer, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { test as anyTest, expect } from "vitest";
import { cli, root } from "./run-cli.js";

const bin = join(root, ".tools/agents/node_modules/.bin");
const PATH = [dirname(process.execPath), "/usr/bin", "/bin"].join(":");
const test = anyTest.runIf(existsSync(bin) || process.env.CI);

const names = readdirSync(join(root, "plugin/skills"));
const instructions = "The `skills-coach` command does the work on a copy";

function agent(program, { cwd, HOME, ...env }) {
  const options = { cwd, env: { PATH, HOME, ...env }, extendEnv: false, stdin: "ignore" };
  return (...args) => execa(join(bin, program), args, options);
}

async function claudeCode(skill, HOME) {
  const server = await scriptedServer(({ toolResults }) =>
    toolResults.length === 0 ? { tool: { name: "Skill", input: { skill } } } : { text: "done" },
  );
  const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY } = server.env;
  const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  const claude = agent("claude", {
    cwd: tempFolder(),
    HOME,
    ANTHROPIC_BASE_URL,
    ANTHROPIC_API_KEY,
    ...quiet,
  });
  async function lastRequest() {
    await claude("-p", "--allowedTools", "Skill", "--", "Use skills-coach on this folder.");
    return server.requests.at(-1).raw;
  }
  return { claude, lastRequest };
}

test("Claude Code lists the installed skills and loads one", async () => {
  const HOME = tempFolder();
  await cli(HOME, ["install-skills", "claude-code", "--global"], { HOME });
  const sent = await (await claudeCode("skills-coach", HOME)).lastRequest();
  for (const text of [...names, instructions]) expect(sent).toContain(text);
});

test("Claude Code installs the plugin from this repository, and loads a skill from it", async () => {
  const { claude, lastRequest } = await claudeCode("skills-coach:skills-coach", tempFolder());
  await claude("plugin", "validate", join(root, "plugin"));
  await claude("plugin", "marketplace", "add", root);
  await claude("plugin", "install", "skills-coach@skills-coach");
  const sent = await lastRequest();
  for (const text of [...names, instructions]) expect(sent).toContain(text);
});

test("Codex lists the installed skills and loads one", async () => {
  const server = await scriptedServer(() => ({ text: "done" }));
  const HOME = tempFolder({
    ".codex/config.toml": [
      'model = "m"',
      'model_provider = "custom"',
      "analytics.enabled = false",
      `model_providers.custom = { name = "custom", base_url = "${server.origin}/v1", env_key = "KEY" }`,
    ].join("\n"),
  });
  await cli(HOME, ["install-skills", "codex", "--global"], { HOME });
  const codex = agent("codex", { cwd: tempFolder(), HOME, KEY: "dummy" });
  await codex(
    "exec",
    "--skip-git-repo-check",
    "--disable",
    "plugins",
    "--disable",
    "apps",
    "$skills-coach this folder",
  );
  for (const text of [...names, instructions]) expect(server.requests[0].raw).toContain(text);
});

test("OpenClaw finds the installed skills ready for use", async () => {
  const HOME = tempFolder();
  await cli(HOME, ["install-skills", "openclaw", "--global"], { HOME });
  const openclaw = agent("openclaw", { cwd: HOME, HOME, OPENCLAW_NO_AUTO_UPDATE: "1" });
  const { skills } = JSON.parse((await openclaw("skills", "list", "--eligible", "--json")).stdout);
  expect(skills.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
});
