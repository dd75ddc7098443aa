import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isCoachError } from "@skills-coach/core";
import { readEvals } from "@skills-coach/eval-scaffold";
import {
  createRun,
  listRuns,
  openCache,
  openCheckpoints,
  readMemory,
  remember,
} from "@skills-coach/run-manager";
import { readSkill, readTree, textTree, writeTree } from "@skills-coach/skill-files";
import { readTasks, tasksToFiles } from "@skills-coach/task-sampler";
import { aRollout, aTask, skillFolder, tempFolder } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readChanges } from "./changes.js";
import { loadConfig } from "./index.js";

const thoroughly = { numRuns: process.env.TEST_THOROUGH ? 5000 : 60 };
const slowly = { timeout: process.env.TEST_THOROUGH ? 3_600_000 : undefined };

const awkward = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    null,
    "",
    ".",
    "..",
    "/",
    "\0",
    "(",
    "[",
    "{a,b",
    "__proto__",
    "toString",
    -1,
    1e308,
    [null],
    [[]],
    {},
  ),
  fc.constant({ toString: 1, valueOf: 1 }),
);

/** The value with one of its parts replaced. */
function replacing(value) {
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return awkward;
  const parts = Object.keys(value).map((key) => ({
    weight: JSON.stringify(value[key]).length,
    arbitrary: replacing(value[key]).map((part) => Object.assign(structuredClone(value), { [key]: part })),
  }));
  return fc.oneof({ weight: 3, arbitrary: awkward }, ...parts);
}

/** The text with a piece cut out, and something else put in. */
function damaging(text) {
  const marks = fc.constantFrom(
    "\n",
    "\r\n",
    "\uFEFF",
    "\0",
    "```",
    "---\n",
    ": ",
    "- ",
    "&a ",
    "*a",
    "[",
    "{",
    '"',
    " ",
    "\\",
  );
  const insert = fc.oneof(
    fc.string(),
    fc.tuple(marks, fc.constantFrom(1, 2, 3000)).map(([mark, times]) => mark.repeat(times)),
  );
  return fc
    .tuple(fc.nat(text.length), fc.oneof(fc.nat(10), fc.nat(text.length)), insert)
    .map(([at, length, piece]) => text.slice(0, at) + piece + text.slice(at + length));
}

/** Files, given as text or as data, with one of them spoilt. */
function spoiling(files) {
  const write = (path, value) => (path.endsWith(".yaml") ? stringify(value) : JSON.stringify(value));
  const texts = Object.fromEntries(
    Object.entries(files).map(([path, value]) => [
      path,
      typeof value === "string" ? value : write(path, value),
    ]),
  );
  const changes = Object.entries(files).flatMap(([path, value]) =>
    [
      damaging(texts[path]),
      ...(typeof value === "string" ? [] : [replacing(value).map((other) => write(path, other))]),
    ].map((text) => text.map((spoilt) => ({ ...texts, [path]: spoilt }))),
  );
  return { sound: texts, spoilt: fc.oneof(...changes) };
}

/** The sound files are read, and spoilt ones are either read or refused as bad input. */
async function survives(files, read) {
  const { sound, spoilt } = spoiling(files);
  const result = read(sound);
  const property = fc.property(spoilt, (texts) => {
    try {
      read(texts);
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
    }
  });
  await fc.assert(property, thoroughly);
  return result;
}

function onDisk(read) {
  const dir = tempFolder();
  return (texts) => {
    writeTree(dir, textTree(texts));
    return read(dir);
  };
}

const textsOf = (tree) =>
  Object.fromEntries([...tree].map(([path, { content }]) => [path, content.toString()]));

const checks = [
  { type: "matches", pattern: "a+", flags: "i", path: "out.txt" },
  { type: "json_schema", schema: { type: "object" } },
  { type: "script", command: "bash evals/files/a.sh" },
];
const script = { "evals/files/a.sh": "true" };

test.each([
  {
    ...script,
    "evals/evals.json": {
      evals: [
        {
          id: 1,
          prompt: "Go",
          checks,
          files: ["files/a.sh", { path: "b", content: "" }],
          expectations: ["Good"],
          replies: ["Yes", { when: "x", say: "y" }],
          tools: [{ server: "s", name: "n", result: 1 }],
        },
      ],
    },
    "evals/triggers.json": { should_trigger: ["Do", { id: 1, query: "It" }], should_not_trigger: ["No"] },
  },
  {
    "evals/a/case.yaml": {
      execution: { prompt: "Go" },
      context: { scaffold_script: "s.sh" },
      graders: [
        { type: "regex", name: "n", pattern: "(?i)a", match: "count:2" },
        { type: "tool_used", tool: "Bash", max: 0 },
      ],
    },
    "evals/a/s.sh": "true",
    "evals/a/graders/g.md": "---\ntype: llm\nweight: 2\n---\nIt is good.",
  },
  {
    ...script,
    "evals/eval.yaml": {
      skill: "demo",
      tasks: ["t/*"],
      graders: [{ type: "program", config: { command: "bash", args: ["evals/files/a.sh"] } }],
    },
    "evals/t/a.yaml": {
      id: "a",
      inputs: { prompt: "Go", files: [{ path: "x", content: "y" }] },
      expected: { output_contains: ["a"] },
      graders: [{ type: "text", weight: 2, regex_match: ["a"] }],
    },
  },
  {
    "evals/eval.yaml": {
      cases: { files: ["evals/c.yaml"] },
      judge: { type: "rule_based", success: [{ tool_called: { name: "a", args: { b: 1 } } }] },
    },
    "evals/c.yaml": {
      id: "c",
      input: { prompt: "Go" },
      context: { files: { b: "b" }, git: { init: true } },
      expect: { must_contain: ["a"] },
    },
  },
  {
    "graders/g.sh": "true",
    "eval.yaml": {
      tasks: [
        {
          name: "a",
          instruction: "Go",
          workspace: ["graders/g.sh", { src: "graders", dest: "d", chmod: "+x" }],
          graders: [{ type: "deterministic", run: "bash graders/g.sh" }],
        },
      ],
    },
  },
])("spoilt evals are read or refused: format %#", slowly, async (files) => {
  const read = (texts) => readEvals({ label: "demo", tree: textTree(texts), candidates: Object.keys(texts) });
  expect((await survives(files, read)).cases).toMatchObject([{ problems: [] }]);
});

test("spoilt task folders are read or refused", slowly, async () => {
  const tasks = [
    aTask({ checks, replies: [{ when: "a", say: "b" }] }),
    aTask({ id: "commands/task_001", command: "ls" }),
  ];
  expect((await survives(textsOf(tasksToFiles(tasks)), onDisk(readTasks))).train).toMatchObject([{ checks }]);
});

test("a spoilt config is read or refused", slowly, async () => {
  const read = onDisk((dir) => loadConfig({ file: join(dir, "c.yaml") }));
  expect((await survives({ "c.yaml": { ...loadConfig(), seed: 7 } }, read)).seed).toBe(7);
});

test(
  "spoilt records, changes, memory, cache and checkpoints are read, passed over or refused",
  slowly,
  async () => {
    const [runsDir, skill, id] = [tempFolder(), readSkill(skillFolder("Hi")), crypto.randomUUID()];
    const run = createRun({
      skill,
      layout: { runsDir, linkLatest: false },
      resume: { checkpoint: id, inputs: { a: "b" } },
    });
    run.end("stopped", null);
    const change = {
      id: "R1",
      kind: "repair",
      summary: "",
      evidence: "",
      files: [{ path: "a", before: null, after: "b", executable: false }],
    };
    writeFileSync(join(run.record.dir, "changes.json"), JSON.stringify({ version: 1, changes: [change] }));
    remember(runsDir, "/skill", { skillHash: "h", lessons: [], rejected: [], spent: ["A task"] });
    const [cache, checkpoints] = [openCache(runsDir, { run: "earlier" }), openCheckpoints(runsDir, id)];
    cache.keepRollout("shelf", "key", aRollout({ answer: "cached", outputs: textTree({ a: "b" }) }));
    checkpoints.start();
    checkpoints.part("").keep("key", "kept", { usages: [aRollout().usage], rollouts: 1 });
    for (const store of [cache, checkpoints]) store.close();

    const files = Object.entries(textsOf(readTree(runsDir).files)).map(([path, text]) => [
      path,
      path.endsWith(".json") ? JSON.parse(text) : text,
    ]);
    const read = onDisk((dir) => {
      const [later, resumed] = [openCache(dir, { run: "later" }), openCheckpoints(dir, id)];
      const found = [
        later.findRollout("shelf", "key")?.answer,
        resumed.part("").find("key"),
        resumed.paidBefore().rollouts,
      ];
      for (const store of [later, resumed]) store.close();
      // A damaged line must never pass for another result.
      expect([
        ["cached", undefined],
        ["kept", undefined],
        [1, 0],
      ]).toEqual(found.map((value) => expect.arrayContaining([value])));
      return [found, listRuns(dir).runs.flatMap(readChanges), readMemory(dir, "/skill").spent];
    });
    expect(await survives(Object.fromEntries(files), read)).toEqual([
      ["cached", "kept", 1],
      [change],
      ["A task"],
    ]);
  },
);
