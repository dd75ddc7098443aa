import { cpSync, existsSync, mkdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { applyEdits, hashSkill, readSkill } from "@skills-coach/skill-files";
import { aRollout, skillFolder, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import {
  cleanupRuns,
  compareRuns,
  createRun,
  digest,
  findResumable,
  findRun,
  listRuns,
  openCache,
  planApplication,
} from "./index.js";

function makeRun(runsDir, verdict, { skill = readSkill(skillFolder("Hi")), flatDir } = {}) {
  const run = createRun({
    skill,
    layout: { runsDir, flatDir, linkLatest: true },
    secrets: ["a-known-secret"],
  });
  const edited = applyEdits(skill, [{ type: "write", file: "new.md", text: "new" }]);
  run.writeFiles("demo-optimized", edited.files);
  const optimized = { folder: "demo-optimized", hash: hashSkill(edited) };
  const scores = { baselineScore: 0.5, finalScore: 0.75, durationSeconds: 1, iterations: 1 };
  if (verdict) run.end("finished", { verdict, summary: "", basis: "exact checks", ...scores, optimized });
  return { ...run, ...run.record };
}

test("runs of the same second get their own folders, and latest is the last", () => {
  const dir = tempFolder();
  const runs = [makeRun(dir, "better"), makeRun(dir, "better"), makeRun(dir)];
  expect(listRuns(dir).runs.map(({ id }) => id)).toEqual(runs.map(({ id }) => id).reverse());
  expect([readlinkSync(join(dir, "latest")), findRun(dir, "latest").id]).toEqual([runs[2].id, runs[2].id]);
  expect(compareRuns(runs[0], runs[2], ["improvement"])).toEqual([
    { metric: "improvement", before: 0.25, after: null },
  ]);
});

test("a damaged or newer record is named and does not stop the list", () => {
  const dir = tempFolder({ "a/run.json": "{", "b/run.json": '{"version": 2}' });
  makeRun(dir, "unchanged");
  expect(listRuns(dir)).toMatchObject({
    runs: [{}],
    unreadable: [expect.stringContaining("not valid JSON"), expect.stringContaining("newer")],
  });
});

test("cleanup removes only finished runs of ours with nothing left to apply", () => {
  const dir = tempFolder({ "run_2020-01-01_00-00-00/mine.txt": "" });
  const [plain, unapplied, applied, running] = ["unchanged", "better", "better", undefined].map((verdict) =>
    makeRun(dir, verdict),
  );
  cpSync(plain.dir, join(dir, "kept-by-hand"), { recursive: true });
  planApplication(findRun(dir, applied.id)).apply();
  expect(cleanupRuns(dir, { keep: 0 }).removed).toEqual([applied.id, plain.id]);
  expect(cleanupRuns(dir, { keep: 0, force: true }).removed).toEqual([unapplied.id]);
  for (const left of [running.id, "run_2020-01-01_00-00-00/mine.txt", "kept-by-hand"])
    expect(existsSync(join(dir, left))).toBe(true);
});

test("applying is refused if the skill changed, even while the question was open", () => {
  const run = makeRun(tempFolder(), "better");
  const application = planApplication(run.record);
  writeFileSync(join(run.skill.dir, "later.md"), "");
  expect(application.apply).toThrow("has changed since");
  expect(existsSync(join(run.skill.dir, "new.md"))).toBe(false);
});

test("a flat folder keeps the earlier run and refuses to overwrite the user's files", () => {
  const [runsDir, flatDir] = [tempFolder(), tempFolder()];
  makeRun(runsDir, "better", { flatDir });
  makeRun(runsDir, "better", { flatDir });
  expect(planApplication(listRuns(runsDir).runs[0]).proven).toBe(true);
  const used = tempFolder();
  mkdirSync(join(used, "tasks"));
  expect(() => makeRun(runsDir, "better", { flatDir: used })).toThrow("is not from a run");
});

test("secrets reach neither the journal nor a log", () => {
  const run = makeRun(tempFolder());
  run.journal({ type: "reply", text: "a-known-secret" });
  run.write("log.md", "a-known-secret");
  for (const file of ["journal.jsonl", "log.md"])
    expect(readFileSync(join(run.dir, file), "utf8")).toMatch(/^(?!.*a-known).*REDACTED/);
});

test("a run and a cache from before checkpoints still open, and a killed run is not taken for a live one", () => {
  const skill = { name: "demo", dir: "/demo", hash: "h" };
  const record = {
    tool: "skills-coach",
    version: 1,
    id: "a",
    kind: "eval",
    status: "running",
    skill,
    appliedAt: null,
    result: null,
  };
  const dir = tempFolder({
    // One has the id of this very process, and one that of a live process but from before the machine started.
    "a/run.json": JSON.stringify({ ...record, pid: process.pid, startedAt: new Date().toISOString() }),
    "b/run.json": JSON.stringify({
      ...record,
      id: "b",
      pid: process.ppid,
      startedAt: "2001-01-01T00:00:00.000Z",
    }),
    "cache/v1-shelf.log": `\n${digest("key")} ${JSON.stringify({ ...aRollout({ answer: "Old" }), outputs: [] })}`,
  });
  expect(openCache(dir, { run: "new" }).findRollout("shelf", "key").answer).toBe("Old");
  expect(() => findResumable({ runsDir: dir }, { kind: "eval", dir: "/demo" })).toThrow("no checkpoint");
  expect(cleanupRuns(dir, { keep: 0, force: true }).removed).toEqual(["a", "b"]);
});
