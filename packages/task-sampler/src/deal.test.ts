import { range } from "@skills-coach/core";
import { aTask } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { deal, dealSizes } from "./deal.js";

const settings = { train: 16, test: 10, seed: 1 };
const cases = (amount, labels = 4) =>
  range(amount).map((index) =>
    aTask({
      prompt: `subject${index} item${index}`,
      checks: [{ type: "contains", value: `label${index % labels}` }],
    }),
  );

test.each([
  [0, { train: 0, sealed: 0, heldBack: 0, enough: false }],
  [1, { train: 1, sealed: 0, heldBack: 0, enough: false }],
  [12, { train: 6, sealed: 6, heldBack: 0, enough: false }],
  [20, { train: 10, sealed: 10, heldBack: 0, enough: true }],
  [30, { train: 11, sealed: 19, heldBack: 0, enough: true }],
  [46, { train: 16, sealed: 20, heldBack: 10, enough: true }],
  [120, { train: 42, sealed: 52, heldBack: 26, enough: true }],
])("%i cases are split as the docs say", (amount, sizes) => {
  expect(dealSizes(cases(amount), settings)).toEqual(sizes);
});

test("a second run is judged on the cases that the first held back", () => {
  const all = cases(46);
  const first = deal(all, settings);
  const second = deal(all, settings, (task) => [...first.train, ...first.sealed].includes(task));
  expect(new Set(second.sealed)).toEqual(new Set(first.heldBack));
  expect(second).toMatchObject({ train: { length: 36 }, enough: true });
  expect(dealSizes(all, settings, () => true)).toMatchObject({ train: 46, sealed: 0, enough: false });
});

test("a chosen number of training tasks leaves the other cases to the gate", () => {
  const chosen = { ...settings, train: 4, fixed: { train: true } };
  expect(dealSizes(cases(20), chosen)).toEqual({ train: 4, sealed: 16, heldBack: 0, enough: true });
});

test("each case goes to one place, and training gets its share of every label", async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 16, max: 70 }),
      fc.integer({ min: 2, max: 8 }),
      fc.nat(),
      (amount, labels, seed) => {
        const { train, sealed, heldBack } = deal(cases(amount, labels), { ...settings, seed });
        expect([...train, ...sealed, ...heldBack]).toHaveLength(amount);
        expect(new Set([...train, ...sealed, ...heldBack]).size).toBe(amount);
        const counts = [...Map.groupBy(train, ({ checks }) => checks[0].value).values()].map(
          ({ length }) => length,
        );
        expect(counts).toHaveLength(labels);
        expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
      },
    ),
    { numRuns: 40, seed: 1 },
  );
});
