import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { createArena } from "../bench/optimizers/arena.mjs";
import { loadFamily } from "../bench/optimizers/families.mjs";
import { solveWith } from "../bench/optimizers/real-world.mjs";
import { simulatedModel } from "../bench/optimizers/reflector.mjs";
import { rivalsIn, summariseRival } from "../bench/optimizers/rival-curves.mjs";
import { sentenceFor } from "../bench/optimizers/sentences.mjs";
import { simulation } from "../bench/optimizers/simulation.mjs";
import { worlds } from "../bench/optimizers/worlds.mjs";
import { mean, noUsage, range } from "../packages/core/dist/index.js";

const withLessons = (world, ...lessons) =>
  [world.skill, ...lessons.map(([rule, kind]) => sentenceFor(rule, kind, 99))].join("\n");

describe("the simulated worlds", () => {
  test.each(Object.keys(worlds).filter((name) => name !== "noisy judge"))(
    "%s: rollouts average to the held-out score",
    (name) => {
      const world = simulation(worlds[name], 1);
      const text = withLessons(world, [0, "right"], [1, "wrong"]);
      const scores = range(10).flatMap(() => world.sealed.map((task) => world.solve(text, task).score));
      expect(Math.abs(mean(scores) - world.heldOut(text))).toBeLessThan(0.05);
    },
  );

  test.each(Object.keys(worlds))("%s: a cause is named rightly four times in five", (name) => {
    const world = simulation(worlds[name], 1);
    expect(mean(range(4000).map(() => Number(world.attribute([2])[0] === 2)))).toBeCloseTo(0.8, 1);
  });

  test("only a script check gives partial credit", () => {
    const withCredit = Object.values(worlds).flatMap((design) => {
      const world = simulation(design, 1);
      const results = world.train.flatMap((task) => world.solve(world.skill, task).results);
      return results.filter((result) => "credit" in result).map(({ check }) => check.type);
    });
    expect(new Set(withCredit)).toEqual(new Set(["script"]));
  });

  test("stating every rule gives the attainable gain, and no harm", () => {
    const world = simulation(worlds["one check"], 1);
    const text = withLessons(world, ...range(8).map((rule) => [rule, "right"]));
    expect(world.heldOut(text) - world.heldOut(world.skill)).toBeCloseTo(world.attainable, 10);
    expect([world.harm(text), world.useless(text)]).toEqual([0, 0]);
  });

  test("harm counts the wrong lessons that were added, and not the author's", () => {
    const world = simulation(worlds["wrong text"], 1);
    expect(world.harm(world.skill)).toBe(0);
    expect(world.harm(withLessons(world, [1, "wrong"]))).toBeGreaterThan(0.02);
  });

  test("a broad lesson is narrowed once the failure that it causes is shown with it", () => {
    const world = simulation(worlds["side effects"], 1);
    const text = withLessons(world, [0, "broad"]);
    const ideas = range(20).flatMap(() => world.reflect("rule-7 broken", text));
    const { replaces, text: narrower } = ideas.find((idea) => idea.replaces);
    const narrowed = text.replace(replaces, narrower);
    expect(world.harm(text)).toBeGreaterThan(0.02);
    expect(world.harm(narrowed)).toBe(0);
    expect(world.heldOut(narrowed)).toBeGreaterThan(world.heldOut(world.skill));
  });
});

describe("the count of rollouts", () => {
  test("a search is held to its cap, and the gate is counted apart", async () => {
    const world = simulation(worlds["clear feedback"], 1);
    const arena = createArena(world, 3, simulatedModel(world, "GEPA"));
    const runs = await Promise.allSettled(range(5).map(() => arena.rollout(world.skill, world.train[0].id)));
    await arena.rollout(world.skill, world.sealed[0].id);
    expect(runs.map(({ reason }) => reason?.kind)).toEqual([
      undefined,
      undefined,
      undefined,
      "budget",
      "budget",
    ]);
    expect(arena.spent).toMatchObject({ rollouts: 3, gateRollouts: 1 });
  });

  test("a rival that decays is credited with its best", () => {
    const points = [0, 0.48, 0.5, 0.2].map((gain, step) => ({ rollouts: 40 * step, gain, harm: 0 }));
    expect(summariseRival([{ attainable: 0.6, points }])).toMatchObject({ gain: 50, to95: 40, to100: 80 });
  });

  test.each(Object.keys(worlds))("%s: the rivals' kept results are of this world", (name) => {
    const [row] = rivalsIn(name);
    const [first, last] = row.seeds;
    const gains = range(last - first + 1).map((index) => simulation(worlds[name], first + index).attainable);
    expect(row.attainable).toBeCloseTo(100 * mean(gains), 0);
  });
});

describe("the real-model grid", () => {
  const saying = (text) => ({
    complete: async () => ({ message: { role: "assistant", text, toolCalls: [] }, usage: noUsage }),
  });

  test("an answer that lists every label scores nothing", async () => {
    const { skill, heldOut } = await loadFamily("tickets");
    const everything = [...new Set(heldOut.map(({ answer }) => answer))].join("\n");
    for (const task of heldOut) {
      expect((await solveWith(saying(task.answer), 0, skill, task)).score).toBe(1);
      expect((await solveWith(saying(everything), 0, skill, task)).score).toBe(0);
    }
  });

  test("a run is scored on tasks that it was not shown, and is not repeated", async () => {
    const { all } = await loadFamily("tickets");
    let requests = 0;
    // It knows the priority once it has examples, and the team only of a ticket that is among them.
    const server = createServer(async (request, response) => {
      const [system, user] = (await json(request)).messages.map(({ content }) => content);
      const { answer } = all.find(({ prompt }) => prompt === user);
      const known = system.includes(user) ? answer : answer.split("\n")[0];
      const message = { role: "assistant", content: system.includes("## Examples") ? known : "No idea." };
      requests++;
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const folder = mkdtempSync(join(tmpdir(), "grid-"));
    onTestFinished(() => {
      server.close();
      rmSync(folder, { recursive: true });
    });
    const rows = join(folder, "rows.jsonl");
    const options = "--model scripted --family tickets --only pasted --seed 101 --seed 102".split(" ");
    const command = ["bench/optimizers/real.mjs", `http://127.0.0.1:${server.address().port}/v1`, ...options];
    const run = () => promisify(execFile)(process.execPath, [...command, "--rows", rows]);

    await run();
    const { stdout } = await run();
    expect(requests).toBe(3 * 48);
    expect(stdout).toContain("50.0 ± 0.0");
    const lines = readFileSync(rows, "utf8").trim().split("\n");
    expect(lines.map((line) => JSON.parse(line).final)).toEqual([0, 0.5, 0.5]);
  });
});
