// The options that choose worlds and seeds.
import { range } from "../../packages/core/dist/index.js";
import { unseenWorlds } from "./unseen-worlds.mjs";
import { worlds } from "./worlds.mjs";

export const runOptions = {
  only: { type: "string", multiple: true },
  unseen: { type: "boolean" },
  seeds: { type: "string", default: "20" },
  "first-seed": { type: "string", default: "1000" },
};

export function chooseRuns(values) {
  const offered = values.unseen ? unseenWorlds : worlds;
  const names = values.only ?? Object.keys(offered);
  const unknown = names.find((name) => !offered[name]);
  if (unknown)
    throw new Error(`There is no world "${unknown}". There are: ${Object.keys(offered).join(", ")}.`);
  return {
    designs: names.map((name) => [name, offered[name]]),
    seeds: range(Number(values.seeds)).map((index) => Number(values["first-seed"]) + index),
  };
}
