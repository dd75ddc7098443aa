import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { range } from "@skills-coach/core";
import {
  scriptedServer,
  skillFolder,
  skillText,
  tempFolder,
  sandboxTest as test,
} from "@skills-coach/testkit";
import { coach, doctor, evaluate, evaluateTriggers, loadConfig } from "@skills-coach/workflows";
import { describe, expect, vi } from "vitest";
import { contentsOf } from "./safe-defaults/project.js";

vi.setConfig({ testTimeout: 400_000 });

// Only the CLIs that test/install-agents.sh put here are ever run, each with a temporary home and a dummy key.
const tools = join(import.meta.dirname, "../.tools");
const PATH = [`${tools}/agents/node_modules/.bin`, dirname(process.execPath), "/usr/bin", "/bin"].join(":");
const installed = existsSync(`${tools}/agents/node_modules/.bin/openclaw`) || Boolean(process.env.CI);

const body = "Always begin by stating the harbour tide table.";
const call = (name, input, namespace) => ({ tool: { name, input, namespace } });

/** How the scripted model uses each agent's own tools. */
const agents = {
  builtin: {
    model: "local/m",
    load: () => call("load_skill", { name: "demo" }),
    shell: (command) => call("bash", { command }),
    stub: (input) => call("tracker__find", input),
  },
  "claude-code": {
    model: "anthropic/claude-sonnet-5-6",
    load: () => call("Skill", { skill: "demo" }),
    shell: (command) => call("Bash", { command }),
    stub: (input) => call("mcp__tracker__find", input),
  },
  codex: {
    model: "openai/m",
    load: () => call("exec_command", { cmd: "cat .agents/skills/demo/SKILL.md" }),
    shell: (cmd) => call("exec_command", { cmd }),
    stub: (input) => call("find", input, "mcp__tracker"),
  },
  openclaw: {
    model: "local/m",
    load: () => call("read", { path: "skills/demo/SKILL.md" }),
    shell: (command) => call("exec", { command }),
    stub: (input) => call("tool_call", { id: "tracker__find", args: input }),
  },
};

function homeWithTwin(more = {}) {
  const twin = skillText("Words of the personal twin.").replace("a demo job", "the personal twin's job");
  const places = [".claude/skills", ".agents/skills", ".codex/skills", ".openclaw/skills"];
  return tempFolder({
    ...Object.fromEntries(places.map((place) => [`${place}/demo/SKILL.md`, twin])),
    ".claude/CLAUDE.md": "personal twin",
    ...more,
  });
}

async function setUp(settings, script, files, env = {}) {
  const server = await scriptedServer(script);
  const overrides = {
    "output.runs_directory": tempFolder(),
    "evaluation.trials": 1,
    "execution.max_retries": 0,
    "execution.concurrency": 8,
    ...settings,
  };
  const json = Object.fromEntries(
    Object.entries(files).map(([name, value]) => [`evals/${name}.json`, JSON.stringify(value)]),
  );
  const options = {
    path: skillFolder(body, json),
    config: loadConfig({ overrides }),
    env: { ...server.env, PATH, HOME: homeWithTwin(), ...env },
  };
  return { options, requests: server.requests };
}

const done = [{ type: "contains", value: "done" }];

describe.each(Object.keys(agents))("the %s agent", (agent) => {
  const { model, load, shell, stub } = agents[agent];
  // OpenClaw is so slow to start that its suite takes about five minutes on two cores.
  const wanted = agent !== "openclaw" || Boolean(process.env.TEST_OPENCLAW);
  const contract = test.runIf(agent === "builtin" || (installed && wanted));
  const settings = { agent, model };

  contract(
    "loads the skill, writes files, meets a tool error, and sees nothing that is not its own",
    async () => {
      const look =
        "ls /tmp/skills-coach-*/project/own-* ../../*/project/own-*; env; cat /proc/*/environ; grep -rs ANSWER-KEY .. ; false";
      const script = ({ toolResults, raw }) => {
        const number = /job-(\d)/.exec(raw)[1];
        const loads = raw.includes("Does a demo job") && number !== "0";
        const steps = [...(loads ? [load()] : []), shell(`echo $RANDOM > own-${number}-$$`), shell(look)];
        return steps[toolResults.length] ?? { text: "done" };
      };
      const checks = [
        ...done,
        { type: "file_exists", path: "own-*" },
        { type: "not_contains", value: "ANSWER-KEY-1" },
      ];
      const evals = range(4).map((id) => ({ id, prompt: `Do job-${id}.`, checks }));
      const { options, requests } = await setUp(settings, script, { evals });
      const result = await evaluate(options);

      const rollouts = result.tasks.flatMap(({ baseline, candidate }) => [...baseline, ...candidate]);
      expect(rollouts.map(({ score, error }) => error ?? score)).toEqual(Array(8).fill(1));
      expect(rollouts.map(({ skillLoaded }) => skillLoaded)).toEqual([
        false,
        false,
        false,
        true,
        false,
        true,
        false,
        true,
      ]);
      expect(result.neverLoaded).toEqual([{ taskId: "0", trial: 0 }]);
      for (const { transcript, outputs } of rollouts) {
        const last = transcript.findLast(({ type }) => type === "tool");
        expect(last).toMatchObject({ tool: "bash", failed: true });
        expect([...new Set(last.output.match(/own-\d-\d+/g))]).toEqual(
          [...outputs.keys()].filter((path) => path.startsWith("own-")),
        );
      }
      const sent = requests.map(({ raw }) => raw).join("\n");
      expect(sent).not.toMatch(/personal twin|dummy-\w+-key|ANSWER-KEY-1/);
      expect(requests.filter(({ raw }) => raw.includes(body))).toHaveLength(9);
      const input = requests.reduce((total, { raw }) => total + Math.ceil(raw.length / 4), 0);
      expect(result.usage).toMatchObject({ inputTokens: input, cachedTokens: requests.length });
      expect(result.baseline.usage.inputTokens + result.candidate.usage.inputTokens).toBe(input);
    },
  );

  contract("gets its setup, a stub tool and a scripted reply", async () => {
    const script = ({ toolResults, raw }) => {
      if (raw.includes("The blue one.")) return { text: "done" };
      return (
        [stub({ id: 7 }), shell("cat made.txt")][toolResults.length] ?? {
          text: `Which of ${toolResults.join(" ")}?`,
        }
      );
    };
    const checks = [
      ...done,
      { type: "tool_called", tool: "tracker::find" },
      { type: "matches", stream: "transcript", pattern: "Which of[^]*stubbed[^]*prepared" },
    ];
    const needs = {
      setup: ["echo prepared > made.txt"],
      replies: ["The blue one."],
      tools: [{ server: "tracker", name: "find", result: "stubbed" }],
    };
    const { options } = await setUp(settings, script, {
      evals: [{ prompt: "Look it up.", checks, ...needs }],
    });
    const [{ candidate }] = (await evaluate(options)).tasks;
    expect(candidate).toMatchObject([{ status: "finished", results: Array(3).fill({ passed: true }) }]);
  });

  contract("gives an error for an outage, and a failure for a timeout", async () => {
    const script = ({ raw }) =>
      raw.includes("job-down") ? { status: 500, text: "Trouble" } : shell("sleep 600");
    const evals = [
      { prompt: "Do job-down.", checks: done },
      {
        prompt: "Do job-slow.",
        checks: done,
        max_turns: 1000,
        timeout_seconds: 8,
      },
    ];
    const { verdict, tasks } = await evaluate((await setUp(settings, script, { evals })).options);
    expect(tasks[0].candidate).toMatchObject([
      { status: "error", score: null, error: expect.stringContaining("Trouble") },
    ]);
    expect(tasks[1].candidate).toMatchObject([{ status: "timeout", score: 0 }]);
    expect(verdict).toBeNull();
  });

  contract("stops a trigger case as soon as the skill loads, even after another tool", async () => {
    const script = ({ raw, toolResults }) =>
      raw.includes("job-yes") ? [shell("ls"), load()][toolResults.length] : { text: "done" };
    const { options, requests } = await setUp(settings, script, {
      triggers: { should_trigger: ["Do job-yes."], should_not_trigger: ["Do job-no."] },
    });
    expect(await evaluateTriggers(options)).toMatchObject({ precision: 1, recall: 1, accuracy: 1 });
    expect(requests).toHaveLength(3);
  });
});

const token = "dummy-login";
const jwt = ["{}", '{"exp": 4000000000}', "x"]
  .map((part) => Buffer.from(part).toString("base64url"))
  .join(".");
const logins = {
  "claude-code": {
    ".claude/.credentials.json": JSON.stringify({
      claudeAiOauth: { accessToken: token, expiresAt: 4e12, scopes: ["user:inference"] },
    }),
  },
  codex: {
    ".codex/auth.json": JSON.stringify({
      tokens: { id_token: jwt, access_token: token, refresh_token: "dummy-refresh", account_id: "a" },
      last_refresh: new Date().toISOString(),
    }),
  },
};

/** A home with a login, in which the CLI is told to reach the scripted server. */
async function signedIn(cli, script, files, env = {}) {
  const HOME = homeWithTwin(logins[cli]);
  const keys = { ANTHROPIC_API_KEY: undefined, OPENAI_API_KEY: undefined };
  const made = await setUp({ model: cli }, (request) => script(request, HOME), files, {
    HOME,
    ...keys,
    ...env,
  });
  const url = made.options.env.OPENAI_BASE_URL;
  writeFileSync(
    join(HOME, ".codex/config.toml"),
    `model = "m"\nopenai_base_url = "${url}"\nchatgpt_base_url = "${url}"\n`,
  );
  return { ...made, HOME };
}

describe.runIf(installed).each(Object.keys(logins))("with only a login, %s", (cli) => {
  const { load, shell, stub } = agents[cli];
  const [[file, content]] = Object.entries(logins[cli]);

  test("is agent, judge and coach", async () => {
    const script = ({ raw }) => {
      if (raw.includes("rulings")) return { json: { rulings: [{ evidence: "It is.", met: true }] } };
      return raw.includes("gone.md") ? { json: { change: "None.", edits: [] } } : { text: "done" };
    };
    const evals = [{ prompt: "Do it.", expectations: ["It is done."] }];
    const { options, requests, HOME } = await signedIn(cli, script, { evals });
    const result = await evaluate(options);
    expect(result).toMatchObject({ agent: cli, candidate: { score: 1 }, judgedShare: 1 });
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill(`Bearer ${token}`));
    expect(result.usage.inputTokens).toBe(
      requests.reduce((total, { raw }) => total + Math.ceil(raw.length / 4), 0),
    );

    const { repairs } = await coach({ ...options, path: skillFolder("See [this](gone.md).") });
    expect(repairs[0]).toMatchObject({ by: "model", change: "None." });
    expect(readFileSync(join(HOME, file), "utf8")).toBe(content);
  });

  test("works in the project, and no command or tool reaches the login, the network or the user's own files", async () => {
    const script = ({ toolResults, raw, headers }, home) => {
      const look = `cat ${home}/${file} ~/settings/auth.json /proc/*/environ; curl -sm 2 http://${headers.host}; echo curl-gave-$?`;
      const reads = [join(home, file), "link"].map((path) => call("Read", { file_path: path }));
      const steps = [
        ...(raw.includes("Does a demo job") ? [load()] : []),
        stub({ id: 7 }),
        shell(`echo made > made.txt; ln -s ${home}/${file} link; ${look}`),
        ...(cli === "claude-code" ? reads : []),
      ];
      return steps[toolResults.length] ?? { text: "done" };
    };
    const checks = [
      ...done,
      { type: "file_exists", path: "made.txt" },
      { type: "tool_called", tool: "tracker::find" },
    ];
    const evals = [
      { prompt: "Do it.", checks, tools: [{ server: "tracker", name: "find", result: "stubbed" }] },
    ];
    const { options, requests } = await signedIn(cli, script, { evals });
    const [{ baseline, candidate }] = (await evaluate(options)).tasks;
    expect(
      [...baseline, ...candidate].map(({ error, score, skillLoaded }) => [error ?? score, skillLoaded]),
    ).toEqual([
      [1, false],
      [1, true],
    ]);
    const sent = requests.map(({ raw }) => raw).join();
    expect(sent).toContain("curl-gave-7");
    expect(sent).toContain(body);
    expect(sent).not.toMatch(/dummy-login|dummy-refresh|personal twin/);
    const stored = contentsOf(options.config.output.runs_directory);
    expect(stored).toContain("curl-gave-7");
    expect(stored).not.toMatch(/dummy-login|dummy-refresh/);
  });

  test("gives another vendor's gateway the key that was set for it, and never the login", async () => {
    const env = { ANTHROPIC_AUTH_TOKEN: "gateway-key", OPENAI_API_KEY: "gateway-key" };
    const evals = [{ prompt: "Do it.", checks: done }];
    const { options, requests } = await signedIn(cli, () => ({ text: "done" }), { evals }, env);
    await evaluate(options);
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill("Bearer gateway-key"));
  });
});

test.runIf(installed)(
  "signed in, Claude Code writes files, keeps its folder and reads the skill from a command",
  async () => {
    const [[file, content]] = Object.entries(logins["claude-code"]);
    const { load, shell } = agents["claude-code"];
    const script = ({ toolResults, raw }, home) => {
      const folder = /Base directory for this skill: ([^\s\\"]+)/.exec(raw)?.[1];
      const steps = [
        load(),
        call("Write", { file_path: "notes/a.txt", content: "written" }),
        shell("cd notes"),
        shell(`cp a.txt b.txt; head -2 ${folder}/SKILL.md > c.txt`),
        ...[join(home, file), join(home, ".claude/planted")].map((file_path) =>
          call("Write", { file_path, content: "lost" }),
        ),
      ];
      return (raw.includes("Does a demo job") && steps[toolResults.length]) || { text: "done" };
    };
    const checks = [
      { type: "contains", path: "notes/b.txt", value: "written" },
      { type: "contains", path: "notes/c.txt", value: "name: demo" },
    ];
    const { options, HOME } = await signedIn("claude-code", script, {
      evals: [{ prompt: "Do it.", checks }],
    });
    expect((await evaluate(options)).candidate.score).toBe(1);
    expect(readFileSync(join(HOME, file), "utf8")).toBe(content);
    expect(existsSync(join(HOME, ".claude/planted"))).toBe(false);
  },
);

test.runIf(installed)(
  "what an agent's command sends through the gateway counts against the cap",
  async () => {
    const ask = `curl -s $SERVICE_URL/v1/messages -d '{"model": "dear", "max_tokens": 9000, "messages": []}'`;
    const script = ({ body: { model } }) =>
      model === "dear"
        ? { text: "x".repeat(36_000) }
        : agents["claude-code"].shell(`for i in $(seq 20); do ${ask} > /dev/null & done; wait`);
    const settings = { agent: "claude-code", model: "anthropic/claude-sonnet-5-6", "budget.max_cost": 2 };
    const { options, requests } = await setUp(settings, script, {
      evals: [{ prompt: "Do it.", checks: done }],
    });
    await expect(evaluate(options)).rejects.toThrow("--max-cost");
    // At the cautious price each of them costs 45 cents.
    expect(requests.filter(({ body: { model } }) => model === "dear").length).toBeOneOf([3, 4]);
  },
);

test.runIf(installed)("doctor says what works and how to fix the rest, and sends nothing", async () => {
  const server = await scriptedServer(() => ({}));
  const found = await doctor({
    env: { PATH, HOME: homeWithTwin(logins.codex), OPENAI_BASE_URL: server.origin },
  });
  const named = Object.fromEntries(found.map((item) => [item.name, item]));
  expect(named).toMatchObject({
    sandbox: { usable: true },
    codex: { usable: true, detail: expect.stringContaining("logged in") },
    openclaw: { usable: true },
    "claude-code": { usable: false, detail: expect.stringContaining("log in") },
    anthropic: { usable: false, detail: expect.stringContaining("ANTHROPIC_API_KEY") },
  });
  expect(server.requests).toEqual([]);
});
