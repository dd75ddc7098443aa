import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scriptedServer, skillText, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { root } from "./run-cli.js";

// Only the CLIs that test/install-agents.sh put here are ever run, each with a temporary home and a dummy key.
const agents = join(root, ".tools/agents/node_modules/.bin");
const installed = existsSync(join(agents, "openclaw")) || Boolean(process.env.CI);
const samples = join(root, "../shared/samples/agent-logs");

/** Every session that `retro collect` finds. */
async function collect(HOME, args) {
  const out = tempFolder();
  const command = [
    join(root, "apps/cli/dist/main.cjs"),
    "retro",
    "collect",
    "--days",
    "36500",
    "--out",
    out,
    ...args,
  ];
  const { stderr } = await execa(process.execPath, command, { env: { HOME }, extendEnv: false });
  const inventory = JSON.parse(readFileSync(join(out, "inventory.json"), "utf8"));
  return { ...inventory, stderr, all: [...inventory.sessions, ...inventory.other_sessions] };
}

/** Tool calls, tool errors, skills and replies. */
function countsOf({ stats, skill_loads }) {
  const skills = skill_loads.map(({ by_user }) => (by_user > 0 ? "by user" : "by model")).join();
  return [stats.tool_calls, stats.error_outputs, skills, stats.assistant_turns];
}

const table = {
  "096f4120": [4, 1, "by model", 4],
  "2ad3ab86": [1, 0, "by user", 2],
  "2acab482": [1, 0, "", 2],
  fdb640ed: [2, 2, "", 3],
  "5b4f12b2": [1, 0, "", 3],
  "agent-a13e": [2, 0, "by model", 3],
  23387431: [0, 0, "", 0],
  b18f0383: [2, 0, "", 2],
  "8a89cfb7": [1, 0, "by model", 4],
  "01a2d58e-090c": [4, 1, "by model", 4],
  "01a2d58e-21d3": [0, 0, "by user", 1],
  "01a2d597-3bc9": [2, 1, "", 3],
  "01a2d590-69d4": [2, 2, "", 3],
  "01a2d590-6153": [2, 0, "", 3],
  "01a2d590-62b0": [1, 0, "by model", 2],
  "01a2d58f-0ddb": [0, 0, "", 0],
  "01a2d58f-ab1d": [0, 0, "", 3],
  ed96e530: [4, 2, "by model", 4],
  "4bd7cc5a": [1, 0, "by user", 2],
  c2a5b5f9: [1, 0, "", 2],
  "2536439f": [0, 0, "", 0],
  a4085705: [0, 0, "", 3],
};
const rowOf = ({ meta }) => Object.keys(table).find((start) => meta.id.startsWith(start));
const countsById = (sessions) =>
  Object.fromEntries(sessions.map((session) => [rowOf(session), countsOf(session)]));

const sampleTest = test.runIf(installed && existsSync(samples));

sampleTest(
  "the counts of every sample log match its table (skipped unless ../shared/samples exists)",
  async () => {
    const home = tempFolder();
    cpSync(join(samples, "claude-code"), join(home, ".claude"), { recursive: true });
    cpSync(join(samples, "codex"), join(home, ".codex"), { recursive: true });
    cpSync(join(samples, "openclaw/exec-state/agents/main"), join(home, ".openclaw/agents/one"), {
      recursive: true,
    });
    cpSync(join(samples, "openclaw/local-state/agents/main"), join(home, ".openclaw/agents/two"), {
      recursive: true,
    });
    const before = readdirSync(home, { recursive: true });
    const { all, totals } = await collect(home, ["--repo", "/home/dev/project"]);
    expect(countsById(all)).toEqual(table);
    expect(totals).toMatchObject({
      skipped_lines: { torn: 0, unknown: 0 },
      unreadable: [],
      signals: { corrections: 3, interruptions: 0 },
    });
    expect(readdirSync(home, { recursive: true })).toEqual(before);

    const session = (row) => all.find((one) => rowOf(one) === row);
    expect(session("096f4120").tokens).toEqual({ input: 5200, cached: 4000, output: 80 });
    for (const row of ["01a2d58e-090c", "ed96e530"])
      expect(session(row).tokens).toEqual({ input: 4400, cached: 4000, output: 80 });
    for (const row of ["5b4f12b2", "01a2d590-6153"])
      expect(session(row).subagent_skills).toEqual(["release-notes"]);
  },
);

sampleTest("so do those of the saved output, as far as it shows them", async () => {
  const saved = async (folder) =>
    (await collect(tempFolder(), ["--sessions-dir", join(samples, folder)])).all;
  const claude = await saved("claude-code/stdout");
  // The output hides a slash command's skill, and covers a subagent's work too.
  const differing = { "2ad3ab86": [1, 0, "", 2], "5b4f12b2": [3, 0, "by model", 6] };
  expect({ ...table, ...differing }).toMatchObject(countsById(claude));
  expect(claude.find((one) => rowOf(one) === "096f4120").tokens.output).toBe(80);
  const openclaw = await saved("openclaw/decoded");
  expect(table).toMatchObject(countsById(openclaw));
  const codex = await saved("codex/stdout");
  expect(countsById(codex)["01a2d58e-090c"].slice(0, 3)).toEqual([4, 1, "by model"]);
  expect([claude.length, openclaw.length, codex.length]).toEqual([7, 5, 6]);
});

const call = (name, input) => ({ tool: { name, input } });
const failing = "cat missing.txt";

/** The model loads the skill, runs a failing command twice, runs one that works, and answers. */
async function session(skillsFolder, load, shell) {
  const steps = [load, shell(failing), shell(failing), shell("ls")];
  const server = await scriptedServer(({ toolResults }) => steps[toolResults.length] ?? { text: "Done." });
  const [HOME, cwd] = [
    tempFolder({ ".codex/config.toml": "" }),
    tempFolder({ [`${skillsFolder}/demo/SKILL.md`]: skillText("Do it.") }),
  ];
  const env = {
    ...server.env,
    HOME,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const run = (program, ...args) =>
    execa(join(agents, program), args, { cwd, env, extendEnv: false, stdin: "ignore" });
  async function expectCounted(sessions) {
    const { all, totals } = await collect(HOME, ["--repo", cwd]);
    expect(countsOf(all[0])).toEqual([4, 2, "by model", 5]);
    expect(all[0]).toMatchObject({
      stats: { user_turns: 1 },
      signals: { repeated_failures: 1 },
      sampled: true,
    });
    expect(totals).toMatchObject({
      tool_calls: 4,
      skipped_lines: { torn: 0, unknown: 0 },
      skills: [{ uses: 1, errors_after_loading: 2 }],
    });
    expect(all.map(({ stats }) => stats.assistant_turns)).toEqual(sessions);
  }
  return { HOME, cwd, origin: server.origin, run, expectCounted };
}

test.runIf(installed)(
  "the log that Claude Code writes is counted right, and so is a fork of it",
  async () => {
    const { run, expectCounted } = await session(
      ".claude/skills",
      call("Skill", { skill: "demo" }),
      (command) => call("Bash", { command }),
    );
    const options = ["-p", "--model", "claude-sonnet-5-6", "--allowedTools", "Bash,Skill"];
    await run("claude", ...options, "--", "Go.");
    await run("claude", ...options, "--continue", "--fork-session", "--", "Thanks.");
    await expectCounted([5, 1]);
  },
);

test.runIf(installed)("the log that Codex writes is counted right, and so is a fork of it", async () => {
  const shell = (cmd) => call("exec_command", { cmd });
  const { HOME, origin, run, expectCounted } = await session(
    ".agents/skills",
    shell("cat .agents/skills/demo/SKILL.md"),
    shell,
  );
  const settings = `model = "m"
model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
analytics.enabled = false
features = { plugins = false, apps = false, enable_request_compression = false }
model_providers.scripted = { name = "scripted", base_url = "${origin}/v1", env_key = "OPENAI_API_KEY" }`;
  writeFileSync(join(HOME, ".codex/config.toml"), settings);
  const { stdout } = await run("codex", "exec", "--json", "--skip-git-repo-check", "Go.");
  await run(
    "codex",
    "exec",
    "fork",
    "--skip-git-repo-check",
    JSON.parse(stdout.split("\n")[0]).thread_id,
    "Thanks.",
  );
  await expectCounted([5, 1]);
});

// OpenClaw takes a minute to start on busy cores.
test.runIf(installed && process.env.TEST_OPENCLAW)(
  "the database that OpenClaw writes is counted right",
  async () => {
    const load = call("read", { path: "skills/demo/SKILL.md" });
    const { HOME, cwd, origin, run, expectCounted } = await session("skills", load, (command) =>
      call("exec", { command }),
    );
    const models = [{ id: "m", name: "m", contextWindow: 200_000, maxTokens: 8192 }];
    const settings = {
      models: {
        providers: {
          scripted: { baseUrl: `${origin}/v1`, apiKey: "dummy", api: "openai-completions", models },
        },
      },
      agents: { defaults: { model: { primary: "scripted/m" }, skills: ["demo"] } },
      memory: { search: { enabled: false } },
    };
    const state = tempFolder({ "run.json": JSON.stringify(settings) });
    await run(
      "openclaw",
      "agent",
      "exec",
      "--config",
      join(state, "run.json"),
      "--cwd",
      cwd,
      "--state-dir",
      state,
      "--json",
      "Go.",
    );
    cpSync(join(state, "agents"), join(HOME, ".openclaw/agents"), { recursive: true });
    await expectCounted([5]);
  },
  600_000,
);

test("a database that can't be read is named, and stops nothing", async () => {
  const home = tempFolder({ ".openclaw/agents/main/agent/openclaw-agent.sqlite": "no database" });
  const { stderr } = await collect(home, []);
  expect(stderr).toMatch(/Skipped .*openclaw-agent\.sqlite: file is not a database/);
});
