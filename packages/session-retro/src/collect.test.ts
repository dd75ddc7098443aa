import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import {
  aggregate,
  collect,
  draftCases,
  scoresFromSignals,
  streamSessions,
  writeClaudeLog,
} from "./index.js";

const skill = (name, description = "Does a job.", more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nDo it.\n`;
const bash = (command, failed = false, output = "") => ({ tool: "Bash", input: { command }, failed, output });
const read = (file_path, more = {}) => ({ tool: "Read", input: { file_path, ...more } });
const edit = (file_path, new_string = "b") => ({
  tool: "Edit",
  input: { file_path, old_string: "a", new_string },
});
const load = (name) => ({ tool: "Skill", input: { skill: name } });
const go = { user: "Go." };

const notes = {
  ".claude/skills/notes/SKILL.md": skill(
    "notes",
    "Writes release notes. Use for a changelog entry. Do not use for meeting minutes.",
  ),
};

/** Sessions are scripts, or functions from the repository's path to a log. */
async function collected(sessions, files = notes, options = {}) {
  const repo = tempFolder(files);
  const logs = sessions.map((steps, index) => {
    const log =
      typeof steps === "function"
        ? steps(repo)
        : writeClaudeLog({ id: `s${index}`, cwd: repo, time: Date.now() - 1e6 + index * 1000 }, steps);
    return [`.claude/projects/p/s${index}.jsonl`, log];
  });
  const env = { HOME: tempFolder(Object.fromEntries(logs)) };
  const { inventory, transcripts } = await collect({
    repo,
    env,
    days: 45,
    maxSessions: 12,
    perSkill: 3,
    noSkill: 4,
    transcriptsFolder: "t",
    ...options,
  });
  return { inventory, repo, env, session: inventory.sessions[0], transcript: [...transcripts.values()][0] };
}

test.each([
  ["a blind retry", [bash("make", true), bash("make", true), bash("make", true)], { repeated_failures: 2 }],
  ["no retry after an edit", [bash("make", true), edit("a.md"), bash("make", true)], {}],
  [
    "a file read again, also by a command",
    [read("a"), read("./a"), bash("cat b"), bash("cat b")],
    { files_read_again: 2 },
  ],
  [
    "no second read of another part or after an edit",
    [read("a"), read("a", { offset: 9 }), edit("a"), read("a")],
    {},
  ],
  [
    "an untested edit",
    [bash("npm test"), edit("a.ts"), edit("a.ts"), edit("b.md"), bash("cat test.txt")],
    { untested_edits: 1 },
  ],
  [
    "no untested edit after a test or a run",
    [edit("a.ts"), bash("cd x && pnpm -r test"), edit("b.py"), bash("python3 b.py")],
    {},
  ],
  [
    "corrections",
    [
      bash("ls"),
      { user: "No, the other one." },
      { user: "You forgot the tests" },
      { user: "No problem. Now ship." },
    ],
    { corrections: 2 },
  ],
  ["an interruption", [bash("ls"), { user: "[Request interrupted by user]" }], { interruptions: 1 }],
])("signals: %s", async (_, steps, expected) => {
  const { session } = await collected([[go, ...steps]]);
  expect(Object.fromEntries(Object.entries(session.signals).filter(([, amount]) => amount > 0))).toEqual(
    expected,
  );
});

test("output that merely speaks of errors is no error", async () => {
  const { session } = await collected([[go, bash("cat log", false, "Error: 3 failed\nTraceback")]]);
  expect(session.stats.error_outputs).toBe(0);
});

test.each([
  ["a tool call", [load("plugin:notes")], ["notes"]],
  ["a slash command", [{ user: "<command-name>/notes</command-name>" }, bash("ls")], ["notes"]],
  ["a read", [read("/x/skills/notes/SKILL.md")], ["notes"]],
  [
    "a command that prints it",
    [bash("pwd; sed -n 1,80p .claude/skills/notes/SKILL.md 2>/dev/null")],
    ["notes"],
  ],
  ["not a failed load", [{ ...load("notes"), failed: true }], []],
  ["not a mere mention", [bash("git add .claude/skills/notes/SKILL.md", false, "notes/SKILL.md")], []],
  ["not a read in order to edit", [read("skills/notes/SKILL.md"), edit("skills/notes/SKILL.md")], []],
])("the use of a skill: %s", async (_, steps, expected) => {
  expect((await collected([[go, ...steps]])).session.skills_used).toEqual(expected);
});

test("each skill has its uses, the errors after loading, and the requests that missed it", async () => {
  const asked = { user: "Add a changelog entry for the login fix." };
  const manual = skill("manual", "Writes meeting minutes.", "disable-model-invocation: true\n");
  const { inventory } = await collected(
    [
      [asked, bash("x", true), load("notes"), bash("y", true), go, bash("z", true), asked, bash("ls")],
      [asked, bash("ls")],
      [{ user: "Write the meeting minutes." }, bash("ls")],
      [asked],
    ],
    { ...notes, "plugins/p/skills/manual/SKILL.md": manual },
  );
  expect(inventory.totals.skills).toEqual([
    { name: "manual", uses: 0, sessions: 0, errors_after_loading: 0, missed_requests: 0, never_used: true },
    { name: "notes", uses: 1, sessions: 1, errors_after_loading: 1, missed_requests: 1, never_used: false },
  ]);
});

test("coverage comes from all sessions, not from the sample that favours skills", async () => {
  const files = Object.fromEntries(
    range(4).map((index) => [`.agents/skills/k${index}/SKILL.md`, skill(`k${index}`)]),
  );
  const { inventory, repo } = await collected(
    range(112).map((index) => [go, index < 12 ? load(`k${index % 4}`) : bash("ls")]),
    files,
  );
  expect(
    inventory.sessions.filter(({ sampled }) => sampled).map(({ skills_used }) => skills_used.length),
  ).toEqual(range(12).map(() => 1));
  const { report } = aggregate(
    inventory,
    { scores: scoresFromSignals(inventory), labelledBy: "signals" },
    repo,
  );
  expect(report.scores.skill_coverage).toBe(0.1071);
});

test("the sample takes the newest: a few for each skill, then a few with none", async () => {
  const { inventory } = await collected(
    range(12).map((index) => [go, index % 2 ? load("notes") : bash("ls")]),
    notes,
    { perSkill: 2, noSkill: 1 },
  );
  expect(inventory.sessions.filter(({ sampled }) => sampled).map(({ meta }) => meta.id)).toEqual([
    "s11",
    "s10",
    "s9",
  ]);
});

test("a session belongs by its path or as a worktree, never by a like name, and must lie in the window", async () => {
  const at = (id, cwd, time) => writeClaudeLog({ id, cwd, time }, [go, bash("ls")]);
  const { inventory } = await collected(
    [
      (repo) => at("below", join(repo, "src")),
      () => at("windows", "C:\\work"),
      () => at("worktree", "/trees/feature"),
      (repo) => at("longer", `${repo}-old`),
      (repo) => at("namesake", join("/elsewhere", repo)),
      (repo) => at("old", repo, Date.now() - 46 * 86_400_000),
    ],
    { ".git/worktrees/feature/gitdir": "/trees/feature/.git\n" },
  );
  expect(inventory.sessions.map(({ meta }) => meta.id).sort()).toEqual(["below", "worktree"]);
  expect(inventory.stats).toMatchObject({ session_records_in_window: 5, sessions_matched_by_name_only: 1 });
});

test.each(["fork", "parent"])(
  "a fork's copy of history, under the id %s, counts once, and its own work counts",
  async (id) => {
    const parent = (cwd) => writeClaudeLog({ id: "parent", cwd }, [go, bash("one"), bash("two", true)]);
    let history = "";
    const { inventory } = await collected([
      (cwd) => (history = parent(cwd)),
      (cwd) =>
        history.replaceAll('"parent"', `"${id}"`) + writeClaudeLog({ id: "fork", cwd }, [go, bash("three")]),
    ]);
    expect(inventory.totals).toMatchObject({ tool_calls: 3, tool_errors: 1, tokens: { output: 450 } });
  },
);

test("a linked skill counts once, and a broken one stops nothing", async () => {
  const repo = tempFolder({ "kept/a/SKILL.md": skill("a"), "skills/bad/SKILL.md": "a\0b" });
  for (const place of [".claude/skills", ".agents/skills"]) {
    mkdirSync(join(repo, place), { recursive: true });
    symlinkSync(join(repo, "kept/a"), join(repo, place, "a"));
  }
  symlinkSync(join(repo, "skills"), join(repo, "skills/loop"));
  const { inventory } = await collected([], {}, { repo });
  expect(inventory.skills.map(({ name }) => name)).toEqual(["a"]);
  expect(inventory.totals.unreadable).toMatchObject([{ reason: expect.stringContaining("UTF-8") }]);
});

test("condensing keeps the errors, corrections and diffs of a long session's middle", async () => {
  const filler = (name) => range(150).map((index) => bash(`${name} ${index}`));
  const middle = [
    bash("make", true, `${"noise\n".repeat(900)}the cause`),
    { user: "No, use tabs." },
    edit("a.ts", `${"line\n".repeat(300)}last line`),
  ];
  const { transcript } = await collected([[go, ...filler("early"), ...middle, ...filler("late")]]);
  for (const kept of [
    "early 0",
    "the cause",
    "No, use tabs.",
    "+last line",
    "late 149",
    "Left out: 51 steps",
  ])
    expect(transcript).toContain(kept);
  expect(transcript).not.toContain("early 120");
});

test("sessions stream in one redacted shape", async () => {
  const { repo, env } = await collected([
    [{ user: "Use PASSWORD=hunter22" }, load("notes"), bash("make", true, "no rule plain-words")],
  ]);
  const sessions = [];
  for await (const session of streamSessions({ projects: [repo], days: 1, env, known: ["plain-words"] }))
    sessions.push(session);
  expect(sessions).toMatchObject([
    {
      project: repo,
      events: [
        { text: "Use PASSWORD=[REDACTED:env-secret]" },
        { tool: "load_skill" },
        { type: "skill" },
        { subject: "make", error: "no rule [REDACTED:known-secret]" },
      ],
    },
  ]);
});

async function draftOf(steps) {
  const { inventory, repo } = await collected([
    [{ user: "Convert data.csv and .env for me." }, load("notes"), ...steps],
  ]);
  writeFileSync(join(repo, "data.csv"), "a,b\n");
  writeFileSync(join(repo, ".env"), "A=1\n");
  return (await draftCases(inventory))[0]?.evals[0];
}

const passes = ({ checks }, commands) =>
  checks.every(({ input_pattern, min = 0, max = 99 }) => {
    const times = commands.filter((command) =>
      new RegExp(input_pattern).test(JSON.stringify({ command })),
    ).length;
    return times >= min && times <= max;
  });

test.each([
  ["a wrong flag", "python3 /a/conv.py --out x", "python3 /a/conv.py --output x"],
  ["a missing flag", "node conv.js data.csv", "node conv.js data.csv --utf8"],
  ["a flag too many", "conv --fast data.csv", "conv data.csv"],
  ["a wrong program", "npm run build", "pnpm run build"],
  ["a wrong launcher", "python conv.py data.csv", "python3 conv.py data.csv"],
])(
  "a drafted case fails what happened, fails doing nothing, and passes the way that worked: %s",
  async (_, wrong, right) => {
    const draft = await draftOf([bash(wrong, true, "no"), bash(right)]);
    expect(
      [[wrong, right], [], [right.replace("/a/", "/elsewhere/")]].map((commands) => passes(draft, commands)),
    ).toEqual([false, false, true]);
    expect(draft.files).toEqual([{ path: "data.csv", content: "a,b\n" }]);
  },
);

test("a test that fails and is fixed, or a search that finds nothing, is no case", async () => {
  expect(
    await draftOf([bash("pytest", true), edit("a.py"), bash("pytest"), bash("grep x y", true)]),
  ).toBeUndefined();
});

test("a correction becomes a case for the request that it corrects, past any built-in command", async () => {
  const draft = await draftOf([
    { user: "<command-name>/compact</command-name>" },
    { user: "No, keep the header." },
  ]);
  expect(draft).toMatchObject({
    prompt: "Convert data.csv and .env for me.",
    expectations: [expect.stringContaining("keep the header")],
  });
});

const samples = join(import.meta.dirname, "../../../../shared/samples/agent-logs");

test.runIf(existsSync(samples))(
  "a session's log and its saved output count once (skipped unless ../shared/samples exists)",
  async () => {
    const options = {
      repo: "/home/dev/project",
      days: 36_500,
      homes: { claude: join(samples, "claude-code") },
    };
    const alone = await collected([], {}, options);
    const both = await collected([], {}, { ...options, folders: [join(samples, "claude-code/stdout")] });
    expect(both.inventory.totals).toEqual(alone.inventory.totals);
  },
);
