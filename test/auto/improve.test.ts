import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { anIdea, hasSandbox, scriptedServer } from "@skills-coach/testkit";
import { improveSkills } from "@skills-coach/workflows/auto";
import { expect, onTestFinished, test, vi } from "vitest";
import { ghTest, has, repairable, skill, skillRepository, writeFiles } from "./repository.js";

const modelTest = test.runIf(has("gh") && hasSandbox);
const stateFile = "logs/.skill_improvement_state.json";
const signOff = "End every reply with the word over.";
const subjects = [
  "printer jams",
  "login loops",
  "invoice twice",
  "export hangs",
  "dark mode",
  "lost drafts",
  "slow search",
  "wrong currency",
  "broken avatar",
  "missing mail",
  "stale cache",
  "double click",
  "empty chart",
  "odd fonts",
];

function evalsOf(name, amount = 6) {
  const checks = [{ type: "contains", value: "over" }];
  const evals = subjects.slice(0, amount).map((prompt, id) => ({ id, prompt, checks }));
  return { [`skills/${name}/evals/evals.json`]: JSON.stringify({ skill_name: name, evals }) };
}

/** Plays every part. As the agent it follows the skill's sign-off rule, and so passes only where the skill has it. */
function scriptedModel({ repair = () => [], revise = () => [] } = {}) {
  let written = 0;
  return scriptedServer(({ outputFields: [field], system, user }) => {
    const task = () => ({
      request: `job${++written} item${written}`,
      answer: "done",
      wrong_answer: "no",
      checks: [{ type: "contains", value: "done" }],
    });
    if (field === "tasks") return { json: { tasks: range(5).map(task) } };
    if (field === "change") return { json: { change: "Drops the dead link.", edits: repair(user) } };
    if (field === "summary") return { json: { summary: "Says when to use it.", revisions: revise(user) } };
    if (field)
      return {
        json: {
          lessons: [anIdea(signOff)],
        },
      };
    return { text: system.includes(signOff) ? "done, over" : "done" };
  });
}

const small = {
  ...{ model: "anthropic/scripted", agent: "chat", "execution.max_retries": 0 },
  ...{ "task_generation.num_training_tasks": 2, "task_generation.num_test_tasks": 2 },
};

const outcomes = ({ turns }) =>
  turns.map(({ skill: path, outcome }) => `${path.replace("skills/", "")} ${outcome}`).join();

modelTest(
  "ten days: each skill has its turn, a good change is one pull request, and a bad one leaves no trace",
  async () => {
    const doomed = `${signOff} See [the old guide](references/gone.md).`;
    const repo = await skillRepository({
      ...skill("alpha"),
      ...repairable("bravo"),
      ...skill("charlie", doomed),
      ...evalsOf("charlie"),
      ...repairable("delta"),
      ...repairable("echo"),
    });
    // This edit does remove the dead link, and with it the rule that the evals rest on. As a repair it is
    // not proven, and as an answer to the review it fails the evals.
    const drop = () => [{ file: "SKILL.md", passage: doomed, replacement: "" }];
    const server = await scriptedModel({ repair: drop, revise: drop });
    const options = repo.options(
      {
        ...small,
        "auto.improve_below": 100,
        "auto.exclude": ["ech*"],
        "training_free_grpo.markdown_optimization.enabled": false,
      },
      server.env,
    );
    const work = repo.work();
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());

    const days = [];
    for (const day of range(10)) {
      vi.setSystemTime(new Date(2027, 2, day + 1, 5));
      if (day === 6) repo.github.merge(repo.github.pulls[0]);
      if (day === 8) repo.github.close(repo.github.pulls[1]);
      days.push(await improveSkills(options));
      expect(repo.work()).toEqual(work);
      expect(repo.worktrees()).toBe(1);
    }

    expect(days.map(outcomes)).toEqual([
      "alpha healthy,bravo proposed",
      "charlie rejected",
      "delta proposed",
      ...Array(3).fill("alpha healthy,charlie rejected"),
      ...Array(4).fill("alpha healthy,bravo healthy,charlie rejected"),
    ]);
    expect(days[5].passedOver).toEqual([
      { skill: "skills/delta", reason: expect.stringContaining("/pull/2") },
      { skill: "skills/bravo", reason: expect.stringContaining("/pull/1") },
    ]);
    expect(days[9].passedOver).toEqual([
      { skill: "skills/delta", reason: expect.stringContaining("has not changed since") },
    ]);
    expect(days[1].turns[0]).toMatchObject({
      scoreAfter: 100,
      reason: expect.stringContaining("100 points behind"),
    });
    expect(days.map(({ deletedBranches }) => deletedBranches.join()).slice(5)).toEqual([
      "",
      "skill-improvement/2027-03-01-bravo",
      "",
      "skill-improvement/2027-03-03-delta",
      "",
    ]);
    expect(repo.branches()).toEqual(["main"]);
    expect(repo.github.pulls.map(({ paths }) => paths)).toEqual([
      ["skills/bravo/SKILL.md"],
      ["skills/delta/SKILL.md"],
    ]);
    expect(repo.remote("show", "main:skills/bravo/SKILL.md")).toContain("(references/teams.md)");
    expect(repo.remote("show", "main:skills/charlie/SKILL.md")).toContain(doomed);

    const [{ body }] = repo.github.pulls;
    expect(body).toMatch(/\| Review score \| \d\d \| 97 \|/);
    expect(body).toContain("references/teams.md");
    expect(body).not.toContain(repo.top);
    expect(repo.read("reports/skill-improvement-log/2027-03-01_summary.md")).toContain("/pull/1");
    expect(
      JSON.parse(repo.read(stateFile))
        .history.map(({ improved }) => improved)
        .filter(Boolean),
    ).toHaveLength(2);
  },
);

modelTest(
  "a skill that scores 100 is coached when its evals fail, and the lesson is sent with its proof",
  async () => {
    const repo = await skillRepository({ ...skill("alpha"), ...evalsOf("alpha", 14) });
    const server = await scriptedModel();
    const run = await improveSkills(
      repo.options(
        { ...small, "task_generation.num_test_tasks": 10, "task_generation.num_training_tasks": 4 },
        server.env,
      ),
    );
    expect(run.turns).toMatchObject([{ outcome: "proposed", score: 100, scoreAfter: 100 }]);
    const [{ body, headRefOid }] = repo.github.pulls;
    expect(repo.remote("show", `${headRefOid}:skills/alpha/SKILL.md`)).toContain(signOff);
    expect(body).toContain("14 cases of its evals fail");
    expect(body).toMatch(/never saw\n\n0% .* before, 100% .* after/);
  },
);

const vague = "Sorts alpha support tickets by priority and team. Use when asked to triage a alpha ticket.";
const vagueSkill = {
  "skills/alpha/SKILL.md": skill("alpha")["skills/alpha/SKILL.md"].replace(vague, "Tickets."),
};

modelTest.each([
  [vague, "proposed"],
  ["Support.", "unimproved"],
  [`${vague} Set TRIAGE_API_KEY first.`, "unimproved"],
])("the answer to a review, %j, is %s", async (replacement, outcome) => {
  const repo = await skillRepository(vagueSkill);
  const server = await scriptedModel({
    revise: () => [{ file: "SKILL.md", passage: "Tickets.", replacement }],
  });
  const run = await improveSkills(repo.options({ ...small, "auto.improve_below": 100 }, server.env));
  expect(outcomes(run)).toBe(`alpha ${outcome}`);
  expect(server.requests.at(-1).user).toMatch(/The review.*\n- .*description/);
  expect(repo.github.pulls).toHaveLength(outcome === "proposed" ? 1 : 0);
});

modelTest("one cap holds for all the skills of a run", async () => {
  const repo = await skillRepository({ ...skill("alpha", "[a](a.md)"), ...skill("bravo", "[b](b.md)") });
  const server = await scriptedModel();
  const run = await improveSkills({
    ...repo.options({ ...small, "budget.max_tokens": 300 }, server.env),
    all: true,
  });
  expect(run.turns).toMatchObject([{ outcome: "failed", reason: expect.stringContaining("cap") }]);
  expect(server.requests.length).toBeLessThanOrEqual(1);
});

ghTest(
  "with no model, repairs go out with the regenerated catalog, and the Python loop's state is continued",
  async () => {
    const repo = await skillRepository({
      ...repairable("alpha"),
      ...repairable("bravo"),
      "skills-coach.yaml": `auto:\n  regenerate: 'echo "$SKILL_NAME $SKILL_PATH [$GH_TOKEN]" > CATALOG.md'\n`,
    });
    const earlier = { skill: "alpha", score: 71, improved: false, timestamp: "2026-12-01T05:00:03.123456" };
    const state = JSON.stringify({ last_skill_index: 0, history: Array(60).fill(earlier) }, null, 2);
    writeFiles(repo.dir, { [stateFile]: `\uFEFF${state.replaceAll("\n", "\r\n")}` });
    const { stdout, exitCode } = await repo.auto(["improve", "--config", `${repo.dir}/skills-coach.yaml`]);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining("skills/bravo: proposed")]);
    const [{ paths, headRefOid }] = repo.github.pulls;
    expect(paths).toEqual(["CATALOG.md", "skills/bravo/SKILL.md"]);
    expect(repo.remote("show", `${headRefOid}:CATALOG.md`)).toBe("bravo skills/bravo []");
    const { history, ...rest } = JSON.parse(repo.read(stateFile));
    expect(rest).toMatchObject({ version: 1, last_skill_index: 1 });
    expect([history.length, history[0], history[59].improved]).toEqual([60, earlier, true]);
  },
);

ghTest(
  "a person's open pull request holds a skill back, a fork's does not, and a branch that moved on is kept",
  async () => {
    const repo = await skillRepository({ ...repairable("alpha"), ...repairable("bravo") });
    repo.remote("branch", "by-hand", "main");
    repo.github.open({ headRefName: "by-hand", paths: ["skills/alpha/references/teams.md"] });
    repo.github.open({ headRefName: "by-hand", paths: ["skills/bravo/SKILL.md"], isCrossRepository: true });
    const { turns } = await improveSkills(repo.options());
    expect(turns).toMatchObject([{ skill: "skills/bravo", outcome: "proposed" }]);

    const [{ branch }] = turns;
    repo.github.close(repo.github.pulls[2]);
    repo.remote(
      "update-ref",
      `refs/heads/${branch}`,
      repo.remote("commit-tree", `${branch}^{tree}`, "-p", branch, "-m", "More"),
    );
    expect(await improveSkills(repo.options())).toMatchObject({ turns: [], deletedBranches: [] });
    expect(repo.branches()).toContain(branch);
  },
);

ghTest("a dry run sees the remote's newest commit, and changes not one file", async () => {
  const repo = await skillRepository({ ...repairable("alpha"), ...repairable("bravo") });
  await improveSkills(repo.options());
  repo.github.merge(repo.github.pulls[0]);
  const server = await scriptedModel();
  const [files, refs] = [repo.everything(), repo.remote("for-each-ref")];
  const run = await improveSkills({ ...repo.options(small, server.env), dryRun: true, all: true });
  expect([outcomes(run), run.deletedBranches.length]).toEqual(["bravo planned,alpha healthy", 1]);
  expect([repo.everything(), repo.remote("for-each-ref"), server.requests]).toEqual([files, refs, []]);
});

ghTest(
  "--no-pr needs no GitHub, and no fixture, unreadable skill or link to the checkout gets in the way",
  async () => {
    const repo = await skillRepository({
      ...repairable("bravo"),
      ...repairable("bravo/tests/fixtures/broken"),
      "skills/alpha/SKILL.md": Buffer.from("---\nname: alpha\n---\n", "utf16le"),
    });
    writeFiles(repo.top, repairable("outside"));
    symlinkSync(join(repo.top, "skills/outside"), join(repo.dir, "skills/linked"));
    repo.git("add", "skills/linked");
    repo.git("commit", "-m", "Link", "skills/linked");
    repo.git("push", "origin", "HEAD:main");
    repo.github.stop();
    const options = { ...repo.options({ "auto.pull_requests": false }), all: true };
    expect(outcomes(await improveSkills(options))).toBe("alpha failed,bravo proposed");
    expect((await improveSkills(options)).passedOver).toMatchObject([{ skill: "skills/bravo" }]);
    expect(repo.branches()).toHaveLength(2);
  },
);

test("a repair that is only suggested is never pushed", async () => {
  const files = skill("alpha");
  files["skills/alpha/SKILL.md"] += "\nSee [the notes](notes.md).\n";
  const repo = await skillRepository({ ...files, "skills/alpha/docs/notes.md": "Notes.\n" });
  const { turns } = await improveSkills(repo.options({ "auto.pull_requests": false }));
  expect(turns.map(({ outcome }) => outcome)).toEqual(["unimproved"]);
  expect(repo.branches()).toEqual(["main"]);
});

test("a run goes on past healthy skills, and pushes to a relative address", async () => {
  const repo = await skillRepository({
    ...skill("alpha"),
    ...skill("bravo"),
    ...repairable("carol"),
    ...repairable("delta"),
  });
  repo.git("remote", "set-url", "origin", "../remote.git");
  const { turns } = await improveSkills(repo.options({ "auto.pull_requests": false }));
  expect(turns.map(({ outcome }) => outcome)).toEqual(["healthy", "healthy", "proposed"]);
  expect(repo.branches()).toEqual(["main", expect.stringContaining("carol")]);
});
