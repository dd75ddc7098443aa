// Task families with exact checks, for a real model. Each skill is a first draft, written before any method ran on it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shuffled } from "../../packages/core/dist/index.js";
import { readSkill } from "../../packages/skill-files/dist/index.js";
import { checkOut, root } from "../tools.mjs";
import { labelledTask } from "./labelled-task.mjs";
import { tickets } from "./tickets.mjs";
import { unseenFamily } from "./unseen-family.mjs";

const heldOutSize = 48;

/** The example's own cases come last, so that none of them is held out. */
async function ticketTriage() {
  const folder = join(root, "examples/ticket-triage");
  const { name, description, body } = await readSkill(folder);
  const { evals } = JSON.parse(readFileSync(join(folder, "evals/evals.json"), "utf8"));
  const own = evals.map(({ prompt, checks }) =>
    labelledTask(prompt, Object.fromEntries(checks.map(({ value }) => value.split(": ")))),
  );
  const more = Object.entries(tickets).flatMap(([priority, teams]) =>
    Object.entries(teams).flatMap(([team, texts]) =>
      texts.map((text) => labelledTask(`Triage this ticket: ${text}`, { Priority: priority, Team: team })),
    ),
  );
  return { name, description, skill: body.trim(), tasks: [...shuffled(more, 0), ...own] };
}

/**
 * Four pairs of neighbouring intents from the test set of BANKING77, by PolyAI, under CC BY 4.0:
 * Casanueva, Temčinas, Gerz, Henderson and Vulić, "Efficient Intent Detection with Dual Sentence Encoders", 2020.
 */
function banking() {
  const intents = [
    "card_arrival",
    "card_delivery_estimate",
    "lost_or_stolen_card",
    "compromised_card",
    "top_up_failed",
    "top_up_reverted",
    "pending_transfer",
    "transfer_timing",
  ];
  const dir = checkOut(
    "data",
    "PolyAI-LDN/task-specific-datasets",
    "57ec275d8078af65b7731c2a98be812d844a6d6b",
  );
  const csv = readFileSync(join(dir, "banking_data/test.csv"), "utf8");
  const tasks = [...csv.matchAll(/^(?:"((?:[^"]|"")*)"|([^",\n]*)),(.+)$/gm)]
    .filter(([, , , intent]) => intents.includes(intent))
    .map(([, quoted, plain, intent]) => {
      const message = (plain ?? quoted.replaceAll('""', '"')).trim();
      return labelledTask(`Route this message: ${message}`, { Intent: intent });
    });
  const skill = `# Bank message routing

You route messages from a bank's customers. Do not reply to the customer.

Answer with exactly one line, and nothing else:

Intent: the intent

The intent is one of ${intents.join(", ")}.`;
  return {
    name: "bank-routing",
    description: "Names the intent of a bank customer's message. Use it when asked to route such a message.",
    skill,
    tasks: shuffled(tasks, 0),
  };
}

const families = { tickets: ticketTriage, banking, unseen: unseenFamily };
export const familyNames = Object.keys(families);

/** The held-out tasks are the same for every seed. `draw(count, seed)` takes from the others. */
export async function loadFamily(family) {
  if (!familyNames.includes(family)) {
    throw new Error(`There is no family "${family}". There are: ${familyNames.join(", ")}.`);
  }
  const { tasks: all, ...rest } = await families[family]();
  const distinct = new Map(all.map((task) => [task.prompt, task]));
  const tasks = [...distinct.values()].map((task, index) => ({ ...task, id: `t${index}` }));
  return {
    ...rest,
    heldOut: tasks.slice(0, heldOutSize),
    draw: (count, seed) => shuffled(tasks.slice(heldOutSize), seed).slice(0, count),
    all: tasks,
  };
}
