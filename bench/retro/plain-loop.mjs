// The peer: every line of every log through readline and JSON.parse, counting the tool calls.
import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const home = process.argv[2];
let calls = 0;
for (const name of readdirSync(home, { recursive: true }).filter((name) => name.endsWith(".jsonl"))) {
  for await (const line of createInterface({
    input: createReadStream(join(home, name)),
    crlfDelay: Infinity,
  })) {
    const { type, message, payload } = JSON.parse(line);
    if (type === "assistant") calls += message.content.filter((block) => block.type === "tool_use").length;
    if (payload?.type === "function_call") calls++;
  }
}
console.log(JSON.stringify({ totals: { tool_calls: calls } }));
