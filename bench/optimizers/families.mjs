// Task families with deterministic checks, for a real model. Each skill leaves out conventions that the checks insist on.
import { createRequire } from "node:module";
import { join } from "node:path";
import { range, seededRandom, shuffled } from "../../packages/core/dist/index.js";
import { npmTools } from "../tools.mjs";

/** From world-countries, by Mohammed Le Doze and contributors, under the ODbL. */
function atlas(seed) {
  const countries = createRequire(join(npmTools("data", ["world-countries@5.1.0"]), "x"))("world-countries");
  const large = countries.filter(({ unMember, area }) => unMember && area > 90_000);
  return {
    skill:
      "You write entries for an atlas index. Given a country, reply with its key facts in at most ten words.",
    tasks: shuffled(large, seed).map(({ name, capital, region }) => ({
      prompt: name.common,
      expected: { "the capital": capital[0], "the continent": region.replace("Americas", "America") },
    })),
  };
}

function ledger(seed) {
  const random = seededRandom(seed);
  const styles = [{ dateStyle: "long" }, { dateStyle: "medium" }, { dateStyle: "full" }];
  const tasks = range(60).map((index) => {
    const date = new Date(Date.UTC(2020, 0, 1 + Math.floor(random() * 2500)));
    const written = date.toLocaleDateString(index % 2 ? "en-GB" : "en-US", {
      ...styles[index % 3],
      timeZone: "UTC",
    });
    const amount = 10 + Math.floor(random() * 900);
    return {
      prompt: `Paid ${amount} euros on ${written}.`,
      expected: { "the date": date.toISOString().slice(0, 10), "the currency": "EUR" },
    };
  });
  return {
    skill:
      "You keep a ledger. Turn each payment into one short line in standard formats: date, amount, currency.",
    tasks,
  };
}

export const families = { atlas, ledger };
