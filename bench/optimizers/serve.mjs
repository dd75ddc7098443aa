// An arena over loopback HTTP, for the rivals that are other programs.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describeCheck } from "../../packages/core/dist/index.js";

/** Room for a whole rewritten skill. */
const replyTokens = 1500;

function feedbackOn({ answer }, { score, results }) {
  if (answer) return score === 1 ? "Correct." : `Wrong. The right answer is:\n${answer}`;
  const lines = results.map(
    ({ check, passed, evidence }) => `${passed ? "Met" : "Not met"}: ${describeCheck(check)} ${evidence}`,
  );
  return lines.join("\n");
}

/** Runs tasks of the pool, each with written feedback. Gives null if the budget does not cover them all. */
export async function attempts(arena, skill, ids) {
  if (arena.spent.rollouts + ids.length > arena.budget) return null;
  const runs = [];
  for (const id of ids) {
    const task = arena.world.train.find((candidate) => candidate.id === id);
    const rollout = await arena.rollout(skill, id);
    const { output, score } = rollout;
    runs.push({ id, prompt: task.prompt, output, score, feedback: feedbackOn(task, rollout) });
  }
  return runs;
}

export async function askReflector({ model }, user, system = "You are a helpful assistant.") {
  const messages = [{ role: "user", text: user }];
  const { message } = await model.complete({ system, messages, maxTokens: replyTokens, temperature: 0.7 });
  return message.text;
}

/** Serves the arena for as long as `use(url)` takes. */
export async function withServer(arena, use) {
  const routes = {
    "/attempts": ({ skill, ids }) => attempts(arena, skill, ids),
    "/checkpoint": ({ skill }) => arena.checkpoint(skill),
    async "/v1/chat/completions"({ messages }) {
      const system = messages.length > 1 ? messages[0].content : undefined;
      const content = await askReflector(arena, messages.at(-1).content, system);
      return {
        id: "1",
        object: "chat.completion",
        choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }],
        usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
      };
    },
  };
  const server = createServer({ requestTimeout: 0 }, async (incoming, outgoing) => {
    const reply = await routes[incoming.url](await json(incoming));
    outgoing.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply ?? null));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.close().closeAllConnections();
  }
}
