// Writes a family as a skill folder with 60 cases, for use with the CLI.
// Usage: node bench/optimizers/write-family.mjs FAMILY PARENT_FOLDER
import { join } from "node:path";
import { textTree, writeTree } from "../../packages/skill-files/dist/index.js";
import { loadFamily } from "./families.mjs";

const [family, parent] = process.argv.slice(2);
if (!parent) throw new Error("Usage: node bench/optimizers/write-family.mjs FAMILY PARENT_FOLDER");
const { name, description, skill, all } = await loadFamily(family);

const evals = all.slice(-60).map(({ prompt, checks, hedge }, index) => ({
  id: index + 1,
  prompt,
  checks: [...checks, { type: "not_matches", ...hedge }],
}));
const files = {
  "SKILL.md": `---\nname: ${name}\ndescription: ${description}\n---\n\n${skill}\n`,
  "evals/evals.json": `${JSON.stringify({ skill_name: name, evals }, null, 2)}\n`,
};
await writeTree(join(parent, name), textTree(files));
console.log(join(parent, name));
