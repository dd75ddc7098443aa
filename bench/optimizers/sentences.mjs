// The language of the simulated worlds. A skill counts only for the sentences of this form that it holds.
import { unique } from "../../packages/core/dist/index.js";

const advice = {
  right: "apply the proper method",
  partial: "apply most of the method",
  broad: "apply the method throughout",
  wrong: "take the shortcut",
  useless: "stay alert",
};
const kindOf = new Map(Object.entries(advice).map(([kind, words]) => [words, kind]));
const pattern = new RegExp(
  `When a job involves rule-(\\d+), (${Object.values(advice).join("|")}) as in note \\d+\\.`,
  "g",
);

/** Each note stands for another wording of the same advice. */
export function sentenceFor(rule, kind, note) {
  return `When a job involves rule-${rule}, ${advice[kind]} as in note ${note}.`;
}

export function lessonsIn(text) {
  return [...text.matchAll(pattern)].map(([sentence, rule, words]) => ({
    sentence,
    rule: Number(rule),
    kind: kindOf.get(words),
  }));
}

export function brokenIn(text) {
  return unique([...text.matchAll(/rule-(\d+) broken/g)].map(([, rule]) => Number(rule)));
}

export function filler(words) {
  return "This sentence stands for ordinary text. ".repeat(words / 6).trim();
}
