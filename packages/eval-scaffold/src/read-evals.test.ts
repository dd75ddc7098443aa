import { existsSync } from "node:fs";
import { join } from "node:path";
import { readSkill, readTree } from "@skills-coach/skill-files";
import { skillFolder } from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { evalsOf, readEvals } from "./index.js";

const read = (files) => readEvals(evalsOf(readSkill(skillFolder("Hi", files))));
const problemsOf = ({ cases }) =>
  cases.map(({ problems }) => problems.map(({ message }) => message).join("; "));

test("checks stay checks, sentences go to the judge, and files go to the workspace", () => {
  const evals = [
    {
      id: 1,
      prompt: "Sum evals/files/a.json",
      files: ["evals/files/a.json"],
      checks: [{ type: "contains", value: "3" }],
      assertions: [{ text: "Is short" }],
    },
    { id: 1, prompt: "No checks" },
    {
      id: "../x",
      prompt: "Outside",
      files: ["../../etc/passwd", { path: "../up", content: "" }],
      expected_output: "Anything",
    },
    { prompt: "Only loading", checks: [{ type: "skill_loaded" }] },
  ];
  const suite = read({
    "evals/Evals.json": `\uFEFF${JSON.stringify({ evals })}\r\n`,
    "evals/files/a.json": "[1,2]",
  });
  expect(suite.cases[0].task).toMatchObject({
    prompt: "Sum a.json",
    checks: [{ type: "contains" }, { type: "judge", criterion: "Is short" }],
  });
  expect([...suite.cases[0].task.files.keys()]).toEqual(["a.json"]);
  expect(suite.cases.map(({ task }) => task.id)).toEqual(["1", "1-2", "-x"]);
  expect(problemsOf(suite)).toEqual([
    "",
    "it has no checks",
    "the file ../../etc/passwd is missing; the path ../up leads out of the workspace",
  ]);
  expect(suite).toMatchObject({ unread: [], triggers: [{ prompt: "Only loading" }] });
});

test.each([
  ["{", "evals.json is not valid JSON"],
  ['[{"prompt": "a", "replies": [""]}]', "evals.0.replies.0"],
  ['[{"prompt": "a", "checks": [{"type": "matches", "pattern": "("}]}]', "evals.0.checks.0.pattern"],
  ['[{"prompt": "a", "checks": [{"type": "file_exists", "path": "../x"}]}]', "stays inside"],
])("%s is refused with its cause", (text, message) => {
  expect(() => read({ "evals/evals.json": text })).toThrow(message);
});

test("a trigger set is told by its shape, whatever its name", () => {
  const suite = read({ "evals/evals.json": '[{"query": "Sum it", "should_trigger": false}]' });
  expect(suite).toMatchObject({ cases: [], triggers: [{ prompt: "Sum it", shouldTrigger: false }] });
});

test.each([
  ["baseline", { "evals/a/prompt.md": "Go", "evals/a/graders/g.md": "---\ntype: baseline\n---\n" }],
  [
    "diff",
    {
      "evals/eval.yaml": "{skill: d, tasks: [t/*], graders: [{type: diff}]}",
      "evals/t/a.yaml": "inputs: {prompt: Go}",
    },
  ],
  [
    "only `output`",
    {
      "evals/eval.yaml": "{skill: d, tasks: [t/*]}",
      "evals/t/a.yaml": "{inputs: {prompt: Go}, graders: [{type: code, assertions: [len(tool_calls) < 2]}]}",
    },
  ],
  [
    "setup",
    {
      "eval.yaml":
        "tasks: [{name: a, instruction: Go, graders: [{type: deterministic, run: x, setup: npm i}]}]",
    },
  ],
  [
    "golden_file",
    {
      "evals/eval.yaml": "cases: {files: [evals/c.yaml]}",
      "evals/c.yaml": "{input: {prompt: Go}, expect: {golden_file: x}}",
    },
  ],
])("a grader that can't be honoured is named: %s", (name, files) => {
  expect(problemsOf(read(files))).toEqual([expect.stringContaining(name)]);
});

const samples = join(import.meta.dirname, "../../../../shared/samples/evals");

describe.runIf(existsSync(samples))("public eval files (skipped unless ../shared/samples exists)", () => {
  function summary(folder) {
    const { files: tree } = readTree(join(samples, folder));
    const suite = readEvals({ label: folder, tree, candidates: [...tree.keys()] });
    const positive = suite.triggers.filter(({ shouldTrigger }) => shouldTrigger).length;
    const checks = suite.cases.flatMap(({ task }) => task.checks);
    const said = [...problemsOf(suite), ...suite.unread.map(({ reason }) => reason), ...suite.notices].filter(
      Boolean,
    );
    return {
      counts: [suite.cases.length, checks.length, positive, suite.triggers.length - positive],
      said: said.join(" | "),
      checks,
    };
  }

  test.each([
    ["skill-creator/coreyhaines31--ab-testing", [7, 44, 0, 0], /^$/],
    ["skill-creator/daymade--github-review-pr", [1, 5, 0, 0], /^$/],
    ["skill-creator/daymade--claude-export-txt-better", [2, 11, 0, 0], /^(the file \S+ is missing( \| )?)*$/],
    ["skill-creator/daymade--bilibili-source", [4, 18, 0, 0], /^$/],
    ["trigger-sets/anthropics--math-olympiad", [0, 0, 10, 10], /^$/],
    ["trigger-sets/3rd-Musketeer--ios-simulator-skill", [0, 0, 4, 1], /^$/],
    ["trigger-sets/duthaho--skillhub", [0, 0, 0, 0], /^its shape is none/],
    ["openclaw-skill-eval/codemeall--feature-init", [0, 0, 10, 12], /^$/],
    ["openclaw-skill-eval/self-written", [2, 2, 2, 1], /^its prompt is a placeholder/],
    ["claude-plugin-eval/DeCoppelElias--record-idea", [1, 2, 0, 0], /^the file fixture.sh is missing$/],
    ["claude-plugin-eval/DeCoppelElias--set-up", [1, 2, 0, 0], /^$/],
    ["claude-plugin-eval/febradc-github--routing", [1, 1, 0, 0], /read as a rubric/],
    ["waza/microsoft--code-explainer", [1, 8, 8, 8], /^the file \S+fetch_user.js is missing$/],
    [
      "skillgrade/mgechev--angular-modern",
      [1, 2, 0, 0],
      /^the file \S+ is missing; the file graders\S+ is missing$/,
    ],
    [
      "skill-up/alibaba--code-stats",
      [2, 13, 0, 0],
      /sample-project is missing.*analyze-directory.yaml is missing$/,
    ],
    ["dotnet-skill-validator/dotnet--csharp-scripts", [0, 0, 0, 0], /dotnet\/skills/],
    ["dotnet-skill-validator/dotnet--incremental-build", [0, 0, 0, 0], /dotnet\/skills/],
    ["tessl/tesslio--trivial-change-exception", [0, 0, 0, 0], /Tessl/],
    ["tessl/tesslio--skip-spec-pushback", [0, 0, 0, 0], /Tessl/],
    ["harbor/KaiserWhoLearns--offer-letter-generator", [0, 0, 0, 0], /Harbor/],
    ["harbor/KaiserWhoLearns--3d-scan-calc", [0, 0, 0, 0], /Harbor/],
    [
      "skill-creator-outputs/Arindam200--nebius-skills",
      [0, 0, 0, 0],
      /results, not cases.* \| .*results, not cases/,
    ],
    ["skill-creator-outputs/nedjamez--pencil-reader", [0, 0, 0, 0], /results, not cases/],
  ])("%s has %j cases, checks, positives and negatives", (folder, counts, said) => {
    expect(summary(folder)).toMatchObject({ counts, said: expect.stringMatching(said) });
  });

  test("weights and inline flags carry over", () => {
    expect(summary("skillgrade/mgechev--angular-modern").checks.map(({ weight }) => weight)).toEqual([
      0.7, 0.3,
    ]);
    expect(summary("waza/microsoft--code-explainer").checks).toContainEqual(
      expect.objectContaining({ type: "not_matches", flags: "i" }),
    );
  });
});
