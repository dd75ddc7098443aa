import { type ScriptStep, writeClaudeLog } from "./claude-log.js";

const skill = (name: string, description: string, body: string) =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;

const skills = {
  migrate: skill(
    "migrate",
    "Changes the database schema. Use when asked for a migration, a new column or a new table.",
    [
      "1. Write the change as SQL in `migrations/`.",
      "2. Run `python3 tools/migrate.py --apply`.",
      "3. Run the tests.",
    ].join("\n"),
  ),
  "release-notes": skill(
    "release-notes",
    "Writes release notes. Use when asked for a changelog entry.",
    "Add one bullet for each change under Unreleased in CHANGELOG.md.",
  ),
  "load-test": skill(
    "load-test",
    "Measures latency under traffic. Use before a launch.",
    "Run `k6 run load.js` against staging.",
  ),
};

const bash = (command: string, output: string, failed = false) => ({
  tool: "Bash",
  input: { command },
  output,
  failed,
});
const read = (file_path: string, output: string) => ({ tool: "Read", input: { file_path }, output });
const write = (file_path: string, content: string) => ({ tool: "Write", input: { file_path, content } });
const load = (name: string) => ({
  tool: "Skill",
  input: { skill: name },
  output: `Launching skill: ${name}`,
});
const wrongFlag = bash(
  "python3 tools/migrate.py --apply",
  "migrate.py: error: unrecognized arguments: --apply",
  true,
);

const sessions: Record<string, ScriptStep[]> = {
  "sample-1": [
    { user: "Add a shipped_at column to the orders table." },
    load("migrate"),
    write("migrations/007_shipped_at.sql", "ALTER TABLE orders ADD COLUMN shipped_at timestamptz;\n"),
    wrongFlag,
    wrongFlag,
    bash("python3 tools/migrate.py --help", "usage: migrate.py {up,down}"),
    bash(
      "python3 tools/migrate.py up",
      "Connected to postgres://shop:made-up-pw1@localhost/shop\nApplied 007_shipped_at.sql",
    ),
    bash("pytest -q", "41 passed"),
    { agent: "The column is there, and the tests pass." },
  ],
  "sample-2": [
    { user: "Write a changelog entry for the refund fix." },
    read("CHANGELOG.md", "# Changelog\n\n## Unreleased\n"),
    write("CHANGELOG.md", "# Changelog\n\n## 2.0.0\n- Fix refunds.\n"),
    { agent: "I added it under 2.0.0." },
    { user: "No, it goes under Unreleased." },
    write("CHANGELOG.md", "# Changelog\n\n## Unreleased\n- Fix refunds.\n"),
    { agent: "Moved." },
  ],
  "sample-3": [
    { user: "Round the cart total to cents." },
    read("shop/cart.py", "def total(items):\n    return sum(item.price for item in items)\n"),
    read("shop/cart.py", "def total(items):\n    return sum(item.price for item in items)\n"),
    write("shop/cart.py", "def total(items):\n    return round(sum(item.price for item in items), 2)\n"),
    { agent: "The total is rounded now." },
  ],
  "sample-4": [
    { user: "Draft the release notes for the search change." },
    load("release-notes"),
    write("CHANGELOG.md", "# Changelog\n\n## Unreleased\n- Fix refunds.\n- Search ignores accents.\n"),
    { agent: "I added one bullet." },
  ],
};

/** The files of a made-up repository in `shop`, with its sessions in `logs`. */
export function sampleProject(repo: string): Map<string, string> {
  return new Map([
    ...Object.entries(skills).map(([name, text]) => [`shop/.claude/skills/${name}/SKILL.md`, text] as const),
    ...Object.entries(sessions).map(
      ([id, steps]) => [`logs/${id}.jsonl`, writeClaudeLog({ id, cwd: repo }, steps)] as const,
    ),
  ]);
}

const score = (session_id: string, efficiency: [string, string], quality: [string, string]) => ({
  session_id,
  efficiency: { label: efficiency[0], reason: efficiency[1] },
  code_quality: { label: quality[0], reason: quality[1] },
});

/** What an agent might write about the sample: a scores file and a suggestions file. */
export const sampleJudgement = {
  scores: {
    top_findings: [
      "migrate documents a flag that its script rejects, so the agent fails until it reads the help.",
      "release-notes was not loaded for a changelog entry, and the user had to correct the result.",
      "shop/cart.py was changed and never tested.",
    ],
    sessions: [
      score(
        "sample-1",
        ["mostly_inefficient", "It ran the rejected --apply twice before it read the help."],
        ["approve", "One nullable column, and the tests ran afterwards."],
      ),
      score(
        "sample-2",
        ["mostly_inefficient", "The entry was written twice, after a correction."],
        ["block", "It made up a version heading, which the user had to point out."],
      ),
      score(
        "sample-3",
        ["mostly_efficient", "shop/cart.py was read twice, at no further cost."],
        ["approve", "A one-line change that does what was asked."],
      ),
      score(
        "sample-4",
        ["highly_efficient", "It loaded the skill and made one edit."],
        ["approve", "One bullet, under the right heading."],
      ),
    ],
  },
  suggestions: {
    suggestions: [
      {
        skill: "migrate",
        change: "Give the command that the script accepts.",
        evidence: "In sample-1 the documented --apply was rejected twice, and `up` worked.",
        sessions: ["sample-1"],
        diff: "--- a/SKILL.md\n+++ b/SKILL.md\n@@ -6,3 +6,3 @@\n 1. Write the change as SQL in `migrations/`.\n-2. Run `python3 tools/migrate.py --apply`.\n+2. Run `python3 tools/migrate.py up`.\n 3. Run the tests.\n",
      },
    ],
    no_suggestion: [
      {
        finding: 2,
        reason:
          "The description already names changelog entries. `retro tasks` can show whether the miss recurs.",
      },
      { finding: 3, reason: "It happened once, and a competent agent runs the tests unasked." },
    ],
  },
};
