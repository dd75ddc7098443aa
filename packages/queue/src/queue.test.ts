import { range } from "@skills-coach/core";
import { freePort, redisServer, redisTest } from "@skills-coach/testkit";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { openDispatcher, serveJobs } from "./index.js";

const withServer = redisTest();
const patienceMs = { atStart: 500, later: 1500 };
const dispatch = (url, context) =>
  openDispatcher({ url, run: "r", patienceMs }, { onSlots() {}, ...context });

async function serve(url, handle, slots = 2) {
  const worker = await serveJobs({ url, slots }, { handle });
  onTestFinished(worker.close);
}

function inspect(url) {
  const client = new Redis(url);
  onTestFinished(() => client.disconnect());
  return client;
}

withServer("files travel once by their hash, and a finished run leaves nothing of itself", async () => {
  const { url } = await redisServer();
  await serve(url, async ({ trees }) =>
    trees.map((tree) => [...tree].map(([path, file]) => [path, file.content.length, file.executable])),
  );
  const large = { content: Buffer.alloc(1e6, 255), executable: true };
  const dispatcher = await dispatch(url);
  const results = await Promise.all(
    range(20).map((index) =>
      dispatcher.send(`job${index}`, { trees: [new Map([[`f${index}`, large]]), new Map()] }),
    ),
  );
  expect(results).toEqual(range(20).map((index) => [[[`f${index}`, 1e6, true]], []]));
  const client = inspect(url);
  expect(Number(/total_net_input_bytes:(\d+)/.exec(await client.info("stats"))[1])).toBeLessThan(2e6);
  await dispatcher.close();
  await expect.poll(() => client.keys("*:r*")).toEqual([]);
});

withServer("an error comes back with its message, and asking again starts a new job", async () => {
  const { url } = await redisServer();
  let calls = 0;
  await serve(url, async () => (++calls === 1 ? Promise.reject(new Error("Not now")) : "done"));
  const dispatcher = await dispatch(url);
  onTestFinished(dispatcher.close);
  await expect(dispatcher.send("a", {})).rejects.toMatchObject({ kind: "outage", message: "Not now" });
  expect(await dispatcher.send("a", {})).toBe("done");
});

withServer("an interrupted run takes back the jobs that wait", async () => {
  const { url } = await redisServer();
  const releases = [];
  await serve(url, () => new Promise((resolve) => releases.push(resolve)), 1);
  const [controller, client] = [new AbortController(), inspect(url)];
  const dispatcher = await dispatch(url, { signal: controller.signal });
  const sent = Promise.allSettled(range(5).map((index) => dispatcher.send(`job${index}`, {})));
  await expect
    .poll(async () => [releases.length, (await client.keys("*:jobs-*:r-job?-0")).length])
    .toEqual([1, 5]);
  controller.abort();
  expect((await sent).map(({ reason }) => reason.name)).toEqual(Array(5).fill("AbortError"));
  await dispatcher.close();
  expect(await client.keys("*:jobs-*:r-job?-0")).toHaveLength(1);
  releases[0]("late");
});

withServer("with no worker, and with a server that stays away, it says so", async () => {
  const { url, kill } = await redisServer();
  await expect(dispatch(url)).rejects.toThrow(
    `No worker is alive on ${url}. Start one with: skills-coach worker`,
  );
  await serve(url, async () => "done");
  const dispatcher = await dispatch(url);
  onTestFinished(dispatcher.close);
  await kill();
  await expect(dispatcher.send("a", {})).rejects.toThrow("is gone");
});

test("an address that is wrong or has no server is refused at once, without its password", async () => {
  for (const url of ["localhost:6379", "http://host", "redis://", "redis://host/db", "redis://:50%@host"])
    await expect(dispatch(url)).rejects.toMatchObject({ kind: "input" });
  await expect(dispatch(`redis://me:secret@127.0.0.1:${await freePort()}`)).rejects.toThrow(
    /me:\*\*\*@.*ECONNREFUSED/,
  );
});
