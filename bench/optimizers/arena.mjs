// The one server that every method talks to. It counts rollouts and tokens, and records what each method would hand back.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** `reply` answers a reflection: it gives the text and the tokens that it took. */
export async function openArena(world, budget, reply) {
  const spent = { rollouts: 0, tokens: 0 };
  const checkpoints = [{ ...spent, skill: world.skill }];
  const tasks = new Map([...world.train, ...world.sealed].map((task) => [task.id, task]));

  const routes = {
    async "/rollout"({ skill, id }) {
      spent.rollouts++;
      const { tokens, ...rollout } = await world.solve(skill, tasks.get(id));
      spent.tokens += tokens;
      const feedback = rollout.checks.map(
        ({ criterion, credit, evidence }) => `${credit === 1 ? "Met" : "Not met"}: ${criterion} ${evidence}`,
      );
      return { ...rollout, feedback: feedback.join("\n") };
    },
    "/checkpoint"({ skill }) {
      if (spent.rollouts <= budget && skill !== checkpoints.at(-1).skill)
        checkpoints.push({ ...spent, skill });
      return {};
    },
    "/setting": () => ({
      ...{ budget, skill: world.skill, rollouts: spent.rollouts },
      train: world.train.map(({ id, prompt }) => ({ id, prompt })),
      validation: world.sealed.slice(0, 10).map(({ id, prompt }) => ({ id, prompt })),
    }),
    async "/v1/chat/completions"(request) {
      const { content, tokens, finish = "stop" } = await reply(request);
      spent.tokens += tokens;
      const choices = [{ index: 0, finish_reason: finish, message: { role: "assistant", content } }];
      return {
        id: "1",
        object: "chat.completion",
        choices,
        usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
      };
    },
  };
  const server = createServer({ requestTimeout: 0 }, async (incoming, outgoing) => {
    const body = JSON.stringify(await routes[incoming.url](await json(incoming)));
    outgoing.writeHead(200, { "content-type": "application/json" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    ...{ world, budget, spent, checkpoints },
    url: `http://127.0.0.1:${server.address().port}`,
    /** The same routes with no HTTP between, for methods that run in this process. */
    call: (route, body) => routes[route](body),
    close: () => server.close().closeAllConnections(),
  };
}
