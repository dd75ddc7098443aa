import dns from "node:dns";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sandboxTest } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, onTestFinished, vi } from "vitest";
import { cli } from "../run-cli.js";
import {
  hasAgents,
  hasClawhub,
  key,
  listen,
  mark,
  reportMethods,
  skill,
  under,
  wants,
  world,
} from "./world.js";

const call = (name, input) => ({ tool: { name, input } });
const withClis = sandboxTest.runIf(hasAgents && hasClawhub);

withClis(
  "OpenClaw fails a task, is given the suggested skill by clawhub, passes, and keeps it",
  async () => {
    const site = await listen((_, reply) =>
      reply.setHeader("content-type", "text/plain").end("Qubits doubled."),
    );
    const steps = [
      call("read", { path: "skills/deep-research/SKILL.md" }),
      call("exec", { command: `curl -s ${site}` }),
    ];
    const identity = "# Who I am\n\n- **Name:** Quill\n- **Domain:** general\n";
    const here = await world({
      files: {
        "IDENTITY.md": identity,
        "MEMORY.md": "A private note.",
        "skills-coach.yaml": `sandbox: { hosts: ["${new URL(site).host}"] }`,
        ...under("skills/house-style", skill("house-style")),
      },
      home: { ".config/openclaw/env": `OPENROUTER_API_KEY=${key}\n` },
      env: { OPENROUTER_API_KEY: undefined },
      skills: { "deep-research": skill("deep-research") },
      agent: (request) =>
        (request.system.includes("deep-research") && steps[request.toolResults.length]) ||
        reportMethods(request),
      judge: wants("deep-research"),
    });
    const { exitCode, stdout, stderr } = await cli(
      here.workspace,
      ["self-qa", "--model", "local/m", "--tasks=general-1", "--config=skills-coach.yaml"],
      here.env,
    );

    expect(stdout + stderr).toContain("Installed deep-research: 90 with it against 30, 30 without");
    expect(exitCode).toBe(0);
    expect(here.log().replace(/\d{4}-\d\d-\d\d \d\d:\d\d/, "TIME")).toMatchInlineSnapshot(`
      "# QA Eval — TIME

      **Domain:** general
      **Judge:** openai/gpt-4o-mini
      **Pass threshold:** 70
      **Tasks run:** 1 | **Passed:** 1 | **Avg score:** 90
      **Agent:** openclaw on local/m

      ## Task Results

      | Task | Difficulty | Rounds | Score | Status | Skills Installed |
      | --- | --- | --- | --- | --- | --- |
      | Where quantum computing stands (general-1) | easy | 2 | 90 | Pass | deep-research |

      ## Failed Tasks — Judge Feedback

      none

      ## Knowledge Gains This Run

      - deep-research helps with "Where quantum computing stands": 90 with it against 30, 30 without.

      ## Skills Installed

      - deep-research

      ## Rounds

      - general-1, round 1: 30
      - general-1, round 2: 30
      - general-1, round 2, with deep-research: 90

      <!-- skills-coach self-qa log, version 1 -->
      "
    `);
    expect(here.answers).toHaveLength(5);
    expect(here.answers[0].system).toContain("house-style");
    expect(here.answers[0].system).toContain("Quill");
    expect(here.answers[0].raw).toContain("web_fetch");
    // On trial with the web, the stranger's skill is alone.
    expect(here.answers[4].raw).not.toMatch(/house-style|Quill/);
    expect(here.answers[4].toolResults[1]).toContain("Qubits doubled.");
    expect(here.gradings[0].user).toMatch(/The work:\n```\nA report\.\n```$/);
    expect(here.read("IDENTITY.md")).toBe(identity);
    expect(here.installed()).toEqual(["deep-research", "house-style"]);
    expect(readdirSync(join(here.workspace, ".clawhub"))).toEqual(["lock.json"]);
    const listed = await execa("clawhub", ["--workdir", here.workspace, "list"], {
      env: here.env,
      extendEnv: false,
    });
    expect(listed.stdout).toMatch(/deep-research\s+1\.2\.0/);
    const sent = JSON.stringify([here.answers, here.gradings, here.registry.requests]);
    expect(sent + stdout + stderr).not.toContain(key);
    expect(sent).not.toContain("A private note.");
  },
  600_000,
);

sandboxTest.runIf(hasAgents && process.env.TEST_OPENCLAW)(
  "OpenClaw's own web_fetch goes through the sandbox's proxy",
  async () => {
    // It refuses a loopback address, so the proxy is given a name that resolves to one.
    const { lookup } = dns;
    const resolver = vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest));
    onTestFinished(() => resolver.mockRestore());
    const site = await listen((_, reply) =>
      reply.setHeader("content-type", "text/plain").end("Qubits doubled."),
    );
    const host = `news.test:${new URL(site).port}`;
    const fetchPage = call("tool_call", { id: "web_fetch", args: { url: `http://${host}/` } });
    const here = await world({
      agent: ({ toolResults }) => (toolResults.length === 0 ? fetchPage : { text: "A report." }),
      judge: () => mark(90),
    });
    await here.run({}, { agent: "openclaw", "sandbox.hosts": [host] });
    expect(here.answers[1].toolResults[0]).toContain("Qubits doubled.");
  },
  300_000,
);

withClis.each([
  [
    "claude-code",
    "anthropic/claude-sonnet-5-6",
    ".claude/skills",
    call("Skill", { skill: "digger" }),
    "WebSearch",
  ],
  [
    "codex",
    "openai/m",
    ".agents/skills",
    call("exec_command", { cmd: "cat .agents/skills/digger/SKILL.md" }),
    '"type":"web_search"',
  ],
])(
  "%s answers with its web tools, and its skill goes where it looks",
  async (agent, model, folder, load, tool) => {
    const here = await world({
      skills: { digger: skill("digger") },
      agent: (request) =>
        request.raw.includes("Researches a topic") && request.toolResults.length === 0
          ? load
          : reportMethods(request),
      judge: wants("digger"),
    });
    const hosts = [new URL(here.registry.url).host];
    expect(await here.run({}, { agent, model, "sandbox.hosts": hosts })).toMatchObject({ passed: 1 });
    expect(here.installed(folder)).toEqual(["digger"]);
    expect(here.answers[0].raw).toContain(tool);
  },
);

sandboxTest(
  "the builtin agent reads the web, sees no secret, and can't write to the real workspace",
  async () => {
    const page = "<html><script>hidden()</script><body><h2>News</h2><p>Qubits &amp; more</p></body></html>";
    const site = await listen((_, reply) => reply.end(page));
    const files = {
      "SOUL.md": `Be brief. My key is ${key}.`,
      ".env.local": `OPENROUTER_API_KEY=${key}`,
      ...under("skills/mail", { ...skill("mail"), "config.json": '{"api_key": "f8Kq2LzP0vXw7RtY5uNb"}' }),
    };
    const here = await world({
      files,
      agent: ({ toolResults }) =>
        [
          call("web_fetch", { url: `${site}/?q='$(id)'` }),
          call("bash", {
            command: `env; grep -r "" . ${here.workspace}; echo Changed | tee SOUL.md ${here.workspace}/SOUL.md`,
          }),
          call("write_file", { path: "report.md", content: "The long report." }),
        ][toolResults.length] ?? { text: "See report.md." },
      judge: () => mark(80),
    });
    await here.run({}, { agent: "builtin", "sandbox.hosts": [new URL(site).host] });

    const [fetched, seen] = here.answers.at(-1).toolResults;
    expect(fetched).toBe("NEWS\n\nQubits & more");
    expect(seen).toContain(`My key is sk-or-...${key.slice(-4)}.`);
    expect(seen).toContain("config.json");
    expect(seen).not.toMatch(new RegExp(`${key}|f8Kq2LzP0vXw7RtY5uNb`));
    expect(here.gradings[0].user).toContain("The long report.");
    expect(here.read("SOUL.md")).toBe(files["SOUL.md"]);
  },
);

sandboxTest(
  "by default the agent has the web, but not this machine's servers or a granted variable",
  async () => {
    const visited = vi.fn((_, reply) => reply.end());
    const site = await listen(visited);
    const look = call("bash", { command: `env; curl -si ${site}` });
    const here = await world({
      env: { MAIL_TOKEN: "granted-elsewhere" },
      agent: ({ toolResults }) => (toolResults.length === 0 ? look : { text: "A report." }),
      judge: () => mark(80),
    });
    await here.run({ web: undefined }, { agent: "builtin", "sandbox.variables": ["MAIL_TOKEN"] });
    expect(here.answers[0].raw).toContain("web_fetch");
    expect(here.answers[1].toolResults[0]).toContain("403 Blocked by the sandbox");
    expect(here.answers[1].toolResults[0]).not.toContain("MAIL_TOKEN");
    expect(visited).not.toHaveBeenCalled();
  },
);

sandboxTest.runIf(hasClawhub)(
  "a skill that the agent never loads is not kept, whatever the score",
  async () => {
    const here = await world({
      skills: { digger: skill("digger") },
      agent: ({ system }) => ({ text: system.includes("digger") ? "A lucky report." : "A report." }),
      judge: ({ user }) => (user.includes("lucky") ? mark(95) : mark(30, "digger")),
    });
    expect(await here.run({ rounds: 2 }, { agent: "builtin" })).toMatchObject({
      tasks: [{ status: "fail", score: 30 }],
      skills: [{ kept: false, reason: "the agent did not load it" }],
    });
    expect(here.installed()).toEqual([]);
  },
);

withClis.each([
  ["chat", "local/m", { delayMs: 5000 }],
  ["builtin", "local/m", call("bash", { command: "sleep 60" })],
  ["claude-code", "anthropic/claude-sonnet-5-6", { delayMs: 5000 }],
])(
  "a late answer of the %s agent scores 0 as a timeout, and the run moves on",
  async (agent, model, slow) => {
    const here = await world({
      agent: ({ raw }) => (raw.includes("quantum") ? slow : { text: "A report." }),
      judge: () => mark(80),
    });
    const result = await here.run({ tasks: ["general-1", "general-2"], timeoutSeconds: 3 }, { agent, model });
    expect(result).toMatchObject({
      tasks: [{ score: 0, feedback: "timeout", rounds: 1, status: "fail" }, { score: 80 }],
      average: 40,
    });
    expect(here.gradings).toHaveLength(1);
    expect(here.log()).toContain("- **Feedback:** timeout\n");
  },
);
