// A check of your own is a program. It runs in the sandbox, on a copy of what the agent left, and the agent
// never sees it. This one gives partial credit for short sentences.
// Usage: node examples/library/custom-check.mjs ANSWER
import { blankRollout } from "@skills-coach/core";
import { scoreRollout } from "@skills-coach/evaluator";
import { openSandbox } from "@skills-coach/sandbox";
import { textTree } from "@skills-coach/skill-files";

const shortSentences = `
  const answer = require("node:fs").readFileSync(process.env.ANSWER_FILE, "utf8");
  const sentences = answer.match(/[^.!?]+/g) ?? [];
  const short = sentences.filter((sentence) => sentence.trim().split(/\\s+/).length <= 8);
  console.log(JSON.stringify({ score: short.length / Math.max(sentences.length, 1) }));
`;

/** @type {import("@skills-coach/core").Task} */
const task = {
  id: "refund",
  title: "A refund notice",
  kind: "standard",
  origin: "author",
  prompt: "Tell the customer that the refund is on its way.",
  files: new Map(),
  checkFiles: textTree({ "short-sentences.cjs": shortSentences }),
  checks: [{ type: "script", command: "node short-sentences.cjs", prints_score: true }],
};

const rollout = { ...blankRollout(task.id, 0), answer: process.argv[2] };
const { score } = await scoreRollout({ task, rollout }, { judge: null, sandbox: openSandbox });
console.log(`Score: ${score}`);
