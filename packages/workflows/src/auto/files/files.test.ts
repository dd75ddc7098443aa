import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { range } from "@skills-coach/core";
import { tempFolder } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { programRunner } from "../git/programs.js";
import { readBacklog, updateBacklog } from "./backlog.js";
import { inTurn, takeLock } from "./lock.js";
import { improvementState } from "./state.js";
import { places } from "./store.js";

function checkout(files: Record<string, string> = {}) {
  const root = tempFolder(files);
  const run = programRunner({ cwd: root, timeoutSeconds: 60 });
  const read = (path: string) => readFileSync(join(root, path), "utf8");
  return { root, gitDir: join(root, ".git"), home: join(root, ".git/skills-coach"), run, read };
}

const scores = { novelty: 1, feasibility: 2, value: 3, composite: 2.1 };

const older = `# Reviewed on Fridays
updated_at_utc: '2026-12-05T06:00:00Z'
ideas:
- id: raw_20261205_001
  title: Earnings digest
  category: analysis # ask first
  scores:
    novelty: 70
    feasibility: 80
    trading_value: 40
    composite: 61.0
  status: pending
- title: 週次レポート
  status: Pending
- id: raw_20261205_001
  title: 2027
  scores: {novelty: 90, feasibility: 90, trading_value: 90}
`;

test.each([
  ["as it is", older],
  ["with a byte order mark, CRLF and blank lines", `\uFEFF\r\n${older.replaceAll("\n", "\r\n\r\n")}`],
])("a backlog of the Python pipeline, edited by hand, opens %s and loses nothing", async (_, text) => {
  const place = checkout({ [places.backlog]: text });
  await updateBacklog(place, (backlog) => backlog.set("raw_20261205_001_2", { status: "completed" }));
  expect(
    readBacklog(place).map(({ id, status, scores }) => [id, status, scores.value, scores.composite]),
  ).toEqual([
    ["raw_20261205_001_2", "completed", 90, 90],
    ["raw_20261205_001", "pending", 40, 61],
    ["週_次_レポート", "pending", 50, 50],
  ]);
  for (const kept of [
    "# Reviewed on Fridays",
    "category: analysis # ask first",
    "trading_value: 40",
    "version: 1",
  ])
    expect(place.read(places.backlog)).toContain(kept);
});

test("a backlog with anchors is ranked too", async () => {
  const text =
    "ideas:\n- {id: a, title: A, ids: &id001 [1], scores: {composite: 1}}\n- {id: b, title: B, ids: *id001}\n";
  const place = checkout({ [places.backlog]: text });
  await updateBacklog(place, () => {});
  expect(readBacklog(place).map(({ id }) => id)).toEqual(["b", "a"]);
});

test.each([
  ["ideas:\n- id: a\n title: [", /backlog\.yaml: .* line \d/],
  ["- id: a\n", /backlog\.yaml: it has no `ideas`/],
  ["ideas:\n- id: a\n  title: A\n  scores: {value: high}\n", /backlog\.yaml: ideas\.0\.scores\.value/],
  ["version: 2\nideas: []\n", /newer Skills Coach/],
])("a backlog that can't be read is named and left alone: %j", async (text, message) => {
  const place = checkout({ [places.backlog]: text });
  await expect(updateBacklog(place, () => {})).rejects.toThrow(message);
  expect(place.read(places.backlog)).toBe(text);
});

test("a torn state file is named and left alone", () => {
  const place = checkout({ [places.improvementState]: '{"last_skill_index": 3, "hist' });
  expect(() => improvementState.update(place, () => {})).toThrow(/improvement_state\.json is not valid JSON/);
  expect(place.read(places.improvementState)).toContain("hist");
});

test("any title comes back as it was written, also when writers meet", async () => {
  const titles = [
    ...(await fc.sample(fc.string({ unit: "grapheme" }), 6)),
    "null",
    "- a: b # c",
    "x\n---\nideas: []",
    "007",
  ];
  const place = checkout();
  await Promise.all(
    titles.map((title, at) =>
      updateBacklog(place, (backlog) => backlog.add({ id: `i${at}`, title, scores })),
    ),
  );
  expect(
    readBacklog(place)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(titles.sort());
});

test("a lock has one holder at a time, and a claim that nobody holds counts for nothing", async () => {
  const place = checkout();
  const release = await takeLock(place, "job");
  expect(await takeLock(place, "job", 0)).toBeNull();
  release?.();
  await place.run("mkfifo", [join(place.home, "locks/job", `${process.pid}.claim`)]);

  let holders = 0;
  async function hold(): Promise<number> {
    holders++;
    await delay(5);
    return holders--;
  }
  expect(await Promise.all(range(6).map(() => inTurn(place, "job", hold)))).toEqual(Array(6).fill(1));
});

test("a program that hangs is ended with its children", async () => {
  const run = programRunner({ cwd: tempFolder(), timeoutSeconds: 0.2 });
  await expect(run("sh", ["-c", "sleep 600 & sleep 600"])).rejects.toThrow("it took more than 0.2 s");
});
