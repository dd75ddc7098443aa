import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeClaudeLog } from "@skills-coach/session-retro";
import { anIdea, sandboxTest, scriptedServer, skillText, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { cli, hasBrowser, json, openPage } from "./run-cli.js";

const bash = (command, output = "", failed = false) => ({ tool: "Bash", input: { command }, output, failed });
const load = { tool: "Skill", input: { skill: "demo" } };
const edit = { tool: "Write", input: { file_path: "a.py", content: "print(1)" } };
const troubled = [{ user: "Go." }, load, bash("make", "no rule", true), bash("make", "no rule", true), edit];

function project(sessions = [troubled], files = { ".claude/skills/demo/SKILL.md": skillText("Run make.") }) {
  const repo = tempFolder(files);
  const logs = sessions.map((steps, index) => [
    `.claude/projects/p/s${index}.jsonl`,
    writeClaudeLog({ id: `s${index}`, cwd: repo }, steps),
  ]);
  const env = { HOME: tempFolder(Object.fromEntries(logs)), TMPDIR: tempFolder() };
  return {
    repo,
    env,
    skill: join(repo, ".claude/skills/demo/SKILL.md"),
    retro: (...args) => cli(repo, ["retro", ...args], env),
    retroJson: async (...args) =>
      JSON.parse((await cli(repo, ["retro", ...args, "--output", "json"], env)).stdout),
  };
}

const entriesOf = (dir) =>
  [".", ...readdirSync(dir, { recursive: true })].map((name) => ({ name, stats: statSync(join(dir, name)) }));
const snapshot = (dir) => entriesOf(dir).map(({ name, stats }) => [name, stats.mtimeMs, stats.ctimeMs]);

/** Says on stderr when the program opens a socket, looks up a name or starts a process. */
const watcher = `
  import { createHook } from "node:async_hooks";
  import { writeSync } from "node:fs";
  import childProcess from "node:child_process";
  import { syncBuiltinESMExports } from "node:module";
  createHook({ init: (_, type) => /TCP|UDP|PIPECONNECT|GETADDRINFO|QUERY|PROCESS/.test(type) && writeSync(2, "REACHED OUT\\n") }).enable();
  for (const name of ["spawnSync", "execSync", "execFileSync"]) childProcess[name] = () => writeSync(2, "REACHED OUT\\n");
  syncBuiltinESMExports();`;

test("retro opens no connection, writes nothing in the repository, and keeps its files private", async () => {
  const { repo, env, retro } = project();
  const server = await scriptedServer(() => ({ text: "" }));
  const NODE_OPTIONS = `--import ${pathToFileURL(join(tempFolder({ "watch.mjs": watcher }), "watch.mjs"))}`;
  Object.assign(env, server.env, { NODE_OPTIONS, SKILLS_COACH_MODEL: "anthropic/m" });
  const before = [snapshot(repo), snapshot(env.HOME)];
  const whole = await retro("--json");
  const { out_dir, ...summary } = JSON.parse(whole.stdout);
  const runs = [
    whole,
    await retro("tasks", out_dir),
    await retro("aggregate", out_dir),
    await retro("render", out_dir),
  ];
  expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0, 2, 0]);
  expect(summary).toMatchObject({ labelled_by: "signals", scores: { code_quality: 0.5, skill_coverage: 1 } });
  expect(runs.map(({ stderr }) => stderr).join()).not.toContain("REACHED OUT");
  expect(server.requests).toEqual([]);
  expect([snapshot(repo), snapshot(env.HOME)]).toEqual(before);
  for (const { name, stats } of entriesOf(out_dir))
    expect(stats.mode & 0o777, name).toBe(stats.isFile() ? 0o600 : 0o700);

  // The watcher does see a connection when there is one.
  expect((await retro("--model", "local/m")).stderr).toContain("REACHED OUT");
});

test("no file of a retro holds a git-ignored file or personal data, and the page can quote nothing", async () => {
  const personal = [
    "jo@crew.example",
    "4111 1111 1111 1111",
    "jodoe",
    "maple77",
    "tulip42",
    "Only in the list",
  ];
  const session = [
    { user: "Sum the hours in crew.csv and rates.csv." },
    load,
    ...Array(2).fill(bash("python3 sum.py crew.csv rates.csv", "KeyError: hours", true)),
    { user: `No, that's wrong. Mail ${personal[0]}, use card ${personal[1]} and /home/jodoe/crew.` },
    { user: "wifi pass: maple77 and login admin / tulip42" },
    edit,
  ];
  const { retro, retroJson } = project([session, session], {
    ".claude/skills/demo/SKILL.md": skillText("Run sum.py."),
    ".gitignore": "crew.csv\n",
    "crew.csv": "Only in the list\n",
    "rates.csv": "Rates of the year\n",
  });
  const { out_dir, html } = await retroJson();
  await retro("tasks", out_dir);
  const files = entriesOf(out_dir).filter(({ stats }) => stats.isFile());
  const everything = files.map(({ name }) => readFileSync(join(out_dir, name), "utf8")).join();
  expect(everything).toContain("Rates of the year");
  expect(everything).toContain("~/crew");
  for (const part of personal) expect(everything).not.toContain(part);

  expect(readFileSync(html, "utf8")).toContain("Sum the hours");
  await retro("render", out_dir, "--no-quotes");
  expect(readFileSync(html, "utf8")).toContain("Skill use");
  expect(readFileSync(html, "utf8")).not.toMatch(/Sum the hours|sum\.py|KeyError|wrong/);
});

test.each([
  ["anthropic/m", "a server on loopback"],
  ["claude-code", "a server on loopback"],
  ["local/big:cloud", "a server on loopback"],
  ["local/m", "http://127.0.0.1.invalid/v1"],
  ["local/m", "http://localhost@host.invalid/v1"],
])("%s at %s is refused before a log is read", async (model, place) => {
  const { retro, env } = project();
  const url = URL.canParse(place) ? place : `${(await scriptedServer(() => ({}))).origin}/v1`;
  expect(await retro("--model", model, "--base-url", url)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("nothing off this machine"),
  });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

const reason = "It ran make twice with no change between.";

test("a model on loopback labels and drafts, a finding with no edit says why, and apply needs a yes", async () => {
  const { retro, retroJson, skill } = project();
  const none = {
    reason: "A competent agent would test.",
    action: "none",
    change: "",
    passage: "",
    replacement: "",
    name: "",
    description: "",
  };
  const { origin } = await scriptedServer(({ outputFields, user }) => {
    if (outputFields.includes("efficiency"))
      return {
        json: {
          efficiency: { reason, label: "mostly_inefficient" },
          code_quality: { reason, label: "approve" },
        },
      };
    const drafted = { ...none, action: "edit", change: "Name the target.", replacement: "Run make all." };
    if (user.includes("failed after demo")) return { json: { ...drafted, passage: "Run make." } };
    return { json: user.includes("never tested") ? none : { ...drafted, passage: "Not in the skill." } };
  });
  const { out_dir, report } = await retroJson("--model", "local/m", "--base-url", `${origin}/v1`);
  expect(JSON.parse(readFileSync(report, "utf8"))).toMatchObject({
    labelled_by: "local/m",
    scores: { efficiency: 0.4, code_quality: 1 },
    suggestions: [{ skill: "demo", sessions: ["s0"] }],
    no_suggestion: [{ reason: expect.stringContaining("turned down") }, { reason: none.reason }],
  });
  expect(readFileSync(join(out_dir, "proposed/demo/SKILL.md.diff"), "utf8")).toContain("+Run make all.");

  expect((await retro("apply", out_dir)).exitCode).toBe(3);
  writeFileSync(skill, skillText("Mine."));
  expect(await retroJson("apply", out_dir, "--yes")).toMatchObject({ skills: [{ status: "refused" }] });
  writeFileSync(skill, skillText("Run make."));
  expect(await retroJson("apply", out_dir, "--skill", "demo", "--yes")).toMatchObject({
    skills: [{ status: "applied" }],
  });
  expect(readFileSync(skill, "utf8")).toBe(skillText("Run make all."));
});

/** Collects, and fills in the template. */
async function labelled({ retroJson }, finding) {
  const { out_dir, inventory } = await retroJson("collect", "--no-skill", "1");
  const template = await retroJson("aggregate", "--inventory", inventory, "--emit-template");
  const ruling = (label) => ({ label, reason: `${reason} ${finding}` });
  const sessions = template.sessions.map((entry) => ({
    ...entry,
    efficiency: ruling("mostly_efficient"),
    code_quality: ruling("approve"),
  }));
  return { out_dir, inventory, template, scores: { top_findings: [finding], sessions } };
}

test("the gate exits with 4 and no report, 3 on bad input, and 0 on sound labels", async () => {
  const setting = project();
  const { out_dir, inventory, template, scores } = await labelled(setting, "One.");
  const file = join(tempFolder(), "scores.json");
  const gate = (text) => {
    writeFileSync(file, text);
    return setting.retro("aggregate", "--inventory", inventory, "--scores", file, "--output", "json");
  };
  const refused = await gate(JSON.stringify(template));
  expect([refused.exitCode, JSON.parse(refused.stdout).status]).toEqual([4, "validation_failed"]);
  expect(readdirSync(out_dir)).not.toContain("report.json");
  expect(await gate("{")).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("scores.json is not valid JSON"),
  });
  expect(await gate(Buffer.from(JSON.stringify(scores), "utf16le"))).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("not UTF-8"),
  });
  const { totals, ...original } = JSON.parse(readFileSync(inventory, "utf8"));
  writeFileSync(inventory, JSON.stringify(original));
  expect(await setting.retro("aggregate", out_dir)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("no signals"),
  });
  const passed = await gate(`\uFEFF${JSON.stringify(scores)}\r\n`);
  expect([passed.exitCode, JSON.parse(passed.stdout).grade]).toEqual([0, "A-"]);
});

test("no sessions gives advice and no grade, and a folder with other files is left alone", async () => {
  const { retro, retroJson, repo } = project([]);
  const result = await retroJson();
  expect(result).toMatchObject({
    status: "no_sessions",
    grade: null,
    advice: expect.stringContaining("--sessions-dir"),
  });
  expect(await retro("aggregate", result.out_dir)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("nothing to score"),
  });
  expect(await retro("--out", repo)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("holds other files"),
  });
});

test.each(["all", "collect", "aggregate", "render", "apply", "tasks"])(
  "%s --sample needs no history and reads none",
  async (command) => {
    const { retro, env } = project([[{ user: "A real request." }, bash("ls")]]);
    const { exitCode, stdout } = await retro(command, "--sample", "--output", "json");
    expect([exitCode, typeof JSON.parse(stdout)]).toEqual([0, "object"]);
    const [folder] = readdirSync(env.TMPDIR);
    expect(readdirSync(join(env.TMPDIR, folder, "transcripts"))).toEqual(
      [1, 2, 3, 4].map((number) => `claude-sample-${number}.md`),
    );
  },
);

test.runIf(hasBrowser)(
  "the report shows markup as text, fetches nothing, and suits light, dark and print",
  async () => {
    const markup = '</pre><img src="x.png" onerror="document.title=1"><script>document.title=1</script>';
    const setting = project([[{ user: markup }, ...troubled.slice(1)]]);
    const { out_dir, scores } = await labelled(setting, markup);
    const suggestion = {
      skill: "demo",
      change: markup,
      evidence: markup,
      sessions: ["s0"],
      diff: `@@ -6 +6 @@\n-Run make.\n+${markup}\n`,
    };
    writeFileSync(join(out_dir, "session_scores.json"), JSON.stringify(scores));
    writeFileSync(join(out_dir, "suggestions.json"), JSON.stringify({ suggestions: [suggestion] }));
    await setting.retro("aggregate", out_dir);
    const page = await openPage((await setting.retroJson("render", out_dir)).html);
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.reload();
    expect(requests).toHaveLength(1);
    expect(await page.locator("script, img, link, iframe").count()).toBe(0);
    for (const place of [".entry > p", "ol li", ".added"])
      expect(await page.locator(place).innerText()).toContain(markup);
    expect(await page.locator("h1").innerText()).toBe("Grade A-");
    expect(await page.locator(".chart").count()).toBe(3);

    const background = async (media, colorScheme) => {
      await page.emulateMedia({ media, colorScheme });
      return page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    };
    expect(await background("screen", "light")).toBeGreaterThan(240);
    expect(await background("screen", "dark")).toBeLessThan(40);
    expect(await background("print", "dark")).toBe(255);
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  },
);

sandboxTest("failures in logs become cases on which coach proves a fix (scripted model)", async () => {
  const script =
    '#!/bin/sh\n[ "$1" = --utf8 ] || { echo "cannot decode: pass --utf8" >&2; exit 1; }\necho converted\n';
  const files = {
    ".claude/skills/demo/SKILL.md": skillText("Convert with the script in this folder."),
    ".claude/skills/demo/convert.sh": script,
  };
  const topics =
    "orders users refunds stock prices taxes carts reviews coupons vendors regions invoices parcels returns wages leads seats visits loans fares".split(
      " ",
    );
  const command = "sh .claude/skills/demo/convert.sh";
  const sessions = topics.map((topic) => [
    { user: `Convert ${topic}.` },
    load,
    bash(command, "cannot decode", true),
    bash(`${command} --utf8`, "converted"),
  ]);
  const { repo, retroJson } = project(sessions, files);
  const [suite] = (await retroJson("tasks")).suites;
  expect(suite).toMatchObject({ skill: "demo", cases: 20 });

  const lesson = "Always pass --utf8 to the script.";
  const server = await scriptedServer(({ outputFields, toolResults }) => {
    if (outputFields.includes("tasks")) return { json: { tasks: [] } };
    if (outputFields.includes("edits")) return { json: { change: "None.", edits: [] } };
    if (outputFields.includes("lessons"))
      return {
        json: { lessons: [anIdea(lesson)] },
      };
    // As the agent, it does what the logs show, unless the skill tells it better.
    if (toolResults.length === 0) return { tool: { name: "load_skill", input: { name: "demo" } } };
    if (toolResults.at(-1).includes("converted") || toolResults.length > 3) return { text: "Done." };
    const flag = toolResults[0].includes(lesson) || toolResults.length > 1 ? " --utf8" : "";
    const folder = /files are in (\S+),/.exec(toolResults[0])[1];
    return { tool: { name: "bash", input: { command: `sh ${folder}/convert.sh${flag}` } } };
  });
  const args = [
    "coach",
    suite.skillDir,
    "--evals",
    suite.dir,
    "--model",
    "local/m",
    "--runs-dir",
    tempFolder(),
  ];
  const result = await json(repo, args, server.env);
  expect(result).toMatchObject({
    verdict: "better",
    basis: "sealed tasks",
    baseline: { score: 0.5 },
    candidate: { score: 1 },
  });
  expect(readFileSync(join(result.optimizedDir, "SKILL.md"), "utf8")).toContain(lesson);
});
