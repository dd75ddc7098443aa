import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inventorySchema } from "@skills-coach/core";
import { skillText, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { aggregate, planProposal } from "./index.js";

const reason = "The transcript shows exactly this.";
const score = (session_id, efficiency = "highly_efficient", quality = "approve") => ({
  session_id,
  efficiency: { label: efficiency, reason },
  code_quality: { label: quality, reason },
});
const diff =
  "--- a/SKILL.md\t2027-01-02\n+++ b/SKILL.md\t2027-01-02\n@@ -5,2 +5,2 @@\n \n-Run it.\n+Run it twice.\n";
const suggestion = { skill: "demo", change: "Twice.", evidence: "Once failed.", sessions: ["a"], diff };

/** An inventory with only the fields that skill-retro writes. */
function gate({ scores = {}, suggestions, text = skillText("Run it."), files = {} } = {}) {
  const repo = tempFolder({ "skills/demo/SKILL.md": text, ...files });
  const path = join(repo, "skills/demo/SKILL.md");
  const session = (id, sampled, skills_used) => ({
    meta: { id },
    stats: { has_code_edits: id === "a" },
    sampled,
    skills_used,
  });
  const inventory = inventorySchema.parse({
    repo,
    skills: [{ name: "demo", path }],
    stats: { skills_found: 1 },
    sessions: [
      session("a", true, ["demo"]),
      session("b", true, []),
      session("c", false, []),
      session("d", false, []),
    ],
  });
  const judgement = {
    scores: scores && {
      _comment: "ignored",
      top_findings: ["", "One."],
      sessions: [score("a"), score("b")],
      ...scores,
    },
    suggestions: Array.isArray(suggestions) ? { suggestions } : suggestions,
    labelledBy: "scores file",
  };
  return { ...aggregate(inventory, judgement, repo), repo, path };
}

test("the grade is 0.5 efficiency, 0.35 code quality and 0.15 coverage, and no suggestion is no warning", () => {
  const { report } = gate({
    scores: { sessions: [score("a", "mostly_efficient", "block"), score("b", "mostly_inefficient")] },
  });
  expect(report).toMatchObject({
    scores: { efficiency: 0.6, code_quality: 0.6, skill_coverage: 0.25, overall: 0.5475 },
    grade: "F",
    warnings: [],
  });
  expect(report.no_suggestion).toEqual([{ finding: "One.", reason: expect.any(String) }]);
  expect(gate().report).toMatchObject({ scores: { overall: 0.8875 }, grade: "B+" });
});

test("insufficient evidence is left out of the mean, and warned of where there were edits or no other label", () => {
  const unjudged = (id) => score(id, "highly_efficient", "insufficient_evidence");
  expect(gate({ scores: { sessions: [score("a"), unjudged("b")] } }).report).toMatchObject({
    scores: { code_quality: 1 },
    warnings: [],
  });
  const { report } = gate({ scores: { sessions: [unjudged("a"), unjudged("b")] } });
  expect([report.scores.code_quality, report.warnings.length]).toEqual([0.5, 2]);
});

const withScore = (entry) => ({ scores: { sessions: [entry, score("b")] } });
const withSuggestion = (fields, more) => ({ suggestions: [{ ...suggestion, ...fields }], ...more });

test.each([
  [{ scores: null }, 'no "sessions" list'],
  [withScore(7), "no session_id"],
  [withScore(score("c")), "not a sampled session"],
  [withScore(score("b")), "scored twice"],
  [{ scores: { sessions: [score("a")] } }, "b was sampled, but has no score"],
  [withScore({ ...score("a"), efficiency: 0.9 }), "efficiency is missing"],
  [withScore(score("a", "toString")), 'the label "toString"'],
  [
    withScore({ ...score("a"), code_quality: { label: "block", reason: `Bad.${" ".repeat(30)}` } }),
    "needs a reason",
  ],
  [{ scores: { top_findings: [" "] } }, "at least one finding"],
  [{ suggestions: {} }, 'no "suggestions" list'],
  [withSuggestion({ evidence: "" }), "has no evidence"],
  [withSuggestion({ sessions: [] }), "cites no session"],
  [withSuggestion({ sessions: ["c"] }), "cites c"],
  [withSuggestion({ diff: diff.replace("-Run it.", "-Walk.") }), "are not there"],
  [withSuggestion({ diff: "Run it twice." }), "no unified diff"],
  [withSuggestion({ diff: "@@ -1,2 +1,1 @@\n----\n name: demo\n" }), "no frontmatter"],
  [withSuggestion({ skill: "../out", diff: skillText("New.") }), "like-this"],
  [withSuggestion({ proposed_path: "p.md" }, { files: { "p.md": "Other." } }), "does not give p.md"],
  [{ suggestions: { suggestions: [], no_suggestion: [{ finding: 4, reason }] } }, "no_suggestion 1"],
])("the gate refuses fault %#", (input, message) => {
  expect(gate(input)).toMatchObject({
    status: "validation_failed",
    errors: expect.arrayContaining([expect.stringContaining(message)]),
  });
});

function planned({ report, files }) {
  const folder = tempFolder(Object.fromEntries(files));
  return () => planProposal(report.proposals[0], folder);
}

test("an edit keeps the skill's line ends and byte order mark, and is written only by apply", () => {
  const windows = (body) => `\uFEFF${skillText(body).replaceAll("\n", "\r\n")}`;
  const result = gate({ text: windows("Run it."), suggestions: [suggestion] });
  const plan = planned(result);
  expect(readFileSync(result.path, "utf8")).toBe(windows("Run it."));
  plan().apply();
  expect(readFileSync(result.path, "utf8")).toBe(windows("Run it twice."));
  expect(plan().diff).toBe("");
});

test("a skill that changed meanwhile is refused, even while the question was open", () => {
  const result = gate({ suggestions: [suggestion] });
  const plan = planned(result);
  const { apply } = plan();
  writeFileSync(result.path, skillText("Run it.\n\nMine."));
  for (const attempt of [apply, plan]) expect(attempt).toThrow("has changed since");
  expect(readFileSync(result.path, "utf8")).toContain("Mine.");
});

const added = skillText("New.").replace(/^(?=.|\n)/gm, "+");

test.each([skillText("New."), added, `--- /dev/null\n+++ b/SKILL.md\n@@ -0,0 +1,6 @@\n${added}`])(
  "a new skill goes beside the others (form %#)",
  (text) => {
    const result = gate(withSuggestion({ skill: "fresh", diff: text }));
    planned(result)().apply();
    expect(readFileSync(join(result.repo, "skills/fresh/SKILL.md"), "utf8")).toBe(skillText("New."));
  },
);
