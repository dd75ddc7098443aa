// How the simulated agent reads a skill and works on a task, and how its work is checked.
import { mean, range } from "../../packages/core/dist/index.js";
import { filler } from "./sentences.mjs";

/** How often a rule is followed when it is stated wrongly. */
const misled = 0.05;
/** What is left of a gain after a partial lesson, and of a pass rate after a contradiction or a broad lesson. */
const partialShare = 0.4;
const tornShare = 0.5;
const spoiledShare = 0.4;
/** What each sentence that teaches nothing costs. */
const bloat = 0.007;

export const helps = ({ kind }) => ["right", "partial", "broad"].includes(kind);

/** The stated rule that a broad lesson on this rule spoils. */
export const spoiledBy = ({ stated }, rule) => stated[rule % stated.length];

/** The rules that these lessons teach. Every other sentence is spare. */
export function taughtBy(design, lessons) {
  const rules = lessons.filter(helps).map(({ rule }) => rule);
  return new Set(rules.filter((rule) => !design.unfixable.includes(rule)));
}

/** For each rule, how often it is followed under these lessons. */
export function chancesUnder(design, lessons) {
  const { guess, follows } = design;
  const taught = taughtBy(design, lessons);
  const attention = Math.max(0, 1 - bloat * (lessons.length - taught.size));
  const broad = lessons.filter(({ kind }) => kind === "broad");
  const spoiled = broad.map(({ rule }) => spoiledBy(design, rule));

  function chanceOf(rule) {
    const says = (kind) => lessons.some((lesson) => lesson.rule === rule && lesson.kind === kind);
    if (!taught.has(rule)) return says("wrong") ? Math.min(guess, misled) : guess;
    const chance = says("right") || says("broad") ? follows : guess + partialShare * (follows - guess);
    return says("wrong") ? chance * tornShare : chance;
  }
  return range(design.rules).map(
    (rule) => chanceOf(rule) * attention * (spoiled.includes(rule) ? spoiledShare : 1),
  );
}

/** Follows each of a task's rules by its own chance. A world may bring another agent of this shape. */
export const usualAgent = {
  work: (task, chances, random) => task.rules.map((rule) => ({ rule, kept: random() < chances[rule] })),
  expectedScore(task, chances, { checks }) {
    const own = task.rules.map((rule) => chances[rule]);
    return checks === "one" ? own.reduce((all, chance) => all * chance) : mean(own);
  },
};

const mark = ({ rule, kept }) => `rule-${rule} ${kept ? "kept" : "broken"}`;

/** The work always shows which rules were broken, whatever the checks say. */
export const showWork = (steps) => `${filler(120)} [${steps.map(mark).join(", ")}]`;

export function checksFor({ checks }, rules) {
  if (checks === "vague") return [{ type: "script", command: "check-result", prints_score: true }];
  if (checks === "one") return [{ type: "judge", criterion: "The result is right." }];
  return rules.map((rule) => ({ type: "judge", criterion: `The result follows rule-${rule}.` }));
}

export function checkWork(design, task, steps, random) {
  const ruling = (truth) => (random() < design.misjudged ? !truth : truth);
  if (design.checks === "per rule") {
    return steps.map(({ rule, kept }, index) => {
      const passed = ruling(kept);
      return { check: task.checks[index], passed, evidence: mark({ rule, kept: passed }) };
    });
  }
  const share = mean(steps.map(({ kept }) => Number(kept)));
  const passed = ruling(share === 1);
  const result = { check: task.checks[0], passed, evidence: passed ? "It is." : "Part of it is wrong." };
  return [design.checks === "vague" ? { ...result, credit: share } : result];
}
