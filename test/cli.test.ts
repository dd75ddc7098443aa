import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasPython, scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { cli, hasBrowser, json, openPage, withExample } from "./run-cli.js";

test("coach, apply and coach again leave the Node example with nothing to repair", async () => {
  const dir = withExample("release-notes");
  const result = await json(dir, ["coach", "release-notes", "--trust"]);
  expect(result).toMatchObject({ verdict: "better", baseline: { score: 0.5 }, candidate: { score: 1 } });
  expect(result.repairs.filter(({ proven }) => proven)).toHaveLength(6);
  expect(readdirSync(result.runDir)).toEqual(
    expect.arrayContaining([
      "config.yaml",
      "metadata.json",
      "task_manifest.json",
      "results_report.md",
      "release-notes-optimized",
    ]),
  );

  expect(await cli(dir, ["apply", "latest"])).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining("+   "),
  });
  expect(await json(dir, ["apply", "latest", "--yes"])).toMatchObject({
    files: ["SKILL.md", "scripts/unsorted.mjs"],
  });
  expect((await cli(dir, ["apply", "latest", "--yes"])).stderr).toContain("applied already");
  const again = await json(dir, ["coach", "release-notes", "--trust"]);
  expect(again).toMatchObject({
    verdict: "unchanged",
    optimizedDir: null,
    previous: { runId: result.runId },
  });

  expect((await cli(dir, ["runs", "list"])).stdout).toMatch(/unchanged.*\n.*better, applied +50% → 100%/);
  expect((await cli(dir, ["runs", "show", result.runId])).stdout).toContain("6 repairs");
  expect((await cli(dir, ["runs", "compare", result.runId, "latest"])).stdout).toMatch(
    /improvement +\+50 +0/,
  );
  expect(await json(dir, ["runs", "cleanup", "1"])).toMatchObject({ removed: [result.runId] });
});

test.runIf(hasPython)(
  "the Python example's defects are repaired, and what needs a model stays open",
  async () => {
    const result = await json(withExample("expense-report"), ["coach", "expense-report", "--trust"]);
    expect(result.repairs.filter(({ proven }) => proven)).toHaveLength(3);
    expect(result.repairs.filter(({ suggested }) => suggested)).toHaveLength(2);
    expect(result.openFailures.map(({ category }) => category)).toContain("invalid_input");
  },
);

test("tasks that a person corrected are the ones that run", async () => {
  const dir = withExample("release-notes");
  await cli(dir, ["tasks", "release-notes", "--out", "mine"]);
  for (const name of readdirSync(join(dir, "mine/commands")).slice(1))
    rmSync(join(dir, "mine/commands", name), { recursive: true });
  const file = join(dir, "mine/commands/task_001/speccheck.md");
  writeFileSync(
    file,
    `${readFileSync(file, "utf8")}\n- [ ] Lists it\n  - Verification: {"type": "contains", "value": "onboarding"}\n`,
  );
  const { exact } = await json(dir, ["coach", "release-notes", "--tasks", "mine", "--trust"]);
  expect(exact.filter(({ source }) => source !== "static")).toMatchObject([
    { baseline: "failed", candidate: "passed" },
  ]);
  expect((await cli(dir, ["tasks", "release-notes", "--out", "mine"])).stderr).toContain("is not empty");
});

test.each([
  [["coach", "ticket-triage/evals"], 3, "has no SKILL.md"],
  [["coach", "ticket-triage", "--resume"], 3, "holds no coach run of ticket-triage"],
  [["coach", "ticket-triage", "--model", "gpt"], 3, "does not name a model"],
  [["coach", "ticket-triage", "--model", "anthropic/m"], 5, "ANTHROPIC_API_KEY"],
  [["coach", "ticket-triage", "--trials", "0"], 3, "evaluation.trials"],
  [["coach", "ticket-triage", "--runs-dir", "ticket-triage/runs"], 3, "never written"],
  [["coach", "ticket-triage", "--modle", "x"], 3, "Did you mean --model"],
  [["apply", "latest"], 3, "holds no runs"],
])("%j exits with %i, says why, and writes nothing", async (args, exitCode, message) => {
  const dir = withExample("ticket-triage");
  const result = await cli(dir, args);
  expect(result).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^ +at /m);
  expect(readdirSync(dir)).toEqual(["ticket-triage"]);
});

test("a dry run sends nothing, and flags beat variables, which beat the file", async () => {
  const [dir, server] = [withExample("ticket-triage"), await scriptedServer(() => ({}))];
  writeFileSync(join(dir, "skills-coach.yaml"), "model: local/file\nagent: chat\nbudget: {max_rollouts: 99}");
  const env = { ...server.env, SKILLS_COACH_MODEL: "local/variable", SKILLS_COACH_MAX_ROLLOUTS: "200" };
  const { learning } = await json(
    dir,
    ["coach", "ticket-triage", "--dry-run", "--model", "openai/flag"],
    env,
  );
  expect(learning).toMatchObject({ model: "openai/flag", agent: "chat", costUsd: null, rollouts: [10, 200] });
  expect([server.requests, existsSync(join(dir, "skills-coach-runs"))]).toEqual([[], false]);
});

test("from inside a skill, its config is not read and the run goes beside it", async () => {
  const dir = skillFolder("Hi", { "skills-coach.yaml": "model: anthropic/m" });
  expect(await json(dir, ["coach", "."])).toMatchObject({ verdict: "unchanged", models: null });
  expect(readdirSync(dir).sort()).toEqual(["SKILL.md", "skills-coach.yaml"]);
  expect((await json(dir, ["runs", "list"])).runs).toHaveLength(1);
});

test("Ctrl-C ends the commands and removes the workspaces", async () => {
  const [dir, scratch] = [tempFolder(), tempFolder()];
  const child = cli(
    dir,
    ["coach", skillFolder("```sh\nbash a.sh\n```", { "a.sh": "touch up; sleep 600" }), "--trust"],
    { TMPDIR: scratch },
  );
  await expect
    .poll(() => readdirSync(scratch, { recursive: true }).join(), { timeout: 20_000 })
    .toContain("/up");
  child.kill("SIGINT");
  expect([(await child).exitCode, readdirSync(scratch)]).toEqual([130, []]);
  expect((await json(dir, ["runs", "show"])).status).toBe("stopped");
});

test.runIf(hasBrowser)(
  "the report opens to its evidence, and a skill's text stays text (needs chromium)",
  async () => {
    const markup = "<img src=x onerror=alert(1)></pre><script>alert(1)</script>";
    const files = {
      "a.sh": `echo '${markup}'; printf '\\033[2J' >&2; exit 1`,
      "SKILL.md": `---\nname: "<b>x</b>\\e[2J"\ndescription: a: b\n---\n\`\`\`sh\nbash a.sh\n\`\`\``,
    };
    const dir = tempFolder();
    const { stdout, stderr } = await cli(dir, ["coach", skillFolder("", files), "--trust"]);
    expect(stdout + stderr).not.toContain("\u001b");

    const page = await openPage(/Report: (.*)/.exec(stdout)[1]);
    expect(await page.locator("h1").innerText()).toBe("Better");
    const evidence = page.locator("pre", { hasText: markup }).first();
    expect(await evidence.isVisible()).toBe(false);
    await page.locator("summary", { hasText: "bash a.sh" }).click();
    expect(await evidence.isVisible()).toBe(true);
    expect(await page.locator("img, script, header p b").count()).toBe(0);
  },
);
