import { shellQuote } from "@skills-coach/core";

// A CLI that holds a login runs in one sandbox, and its commands in another, which has neither the login nor the
// network. These two small programs carry each command across, over a socket in the workspace. A connection starts
// with a line of JSON and goes on with the command's input. Each line that comes back is [stream, base64] or [0, code].

const server = `
  const [socket] = process.argv.slice(1);
  require("node:fs").rmSync(socket, { force: true });
  require("node:net").createServer({ allowHalfOpen: true }, (client) => {
    let head = Buffer.alloc(0);
    client.on("error", () => {}).on("data", function start(chunk) {
      head = Buffer.concat([head, chunk]);
      const end = head.indexOf(10);
      if (end === -1) return;
      client.off("data", start);
      const { command, cwd } = JSON.parse(head.subarray(0, end));
      const child = require("node:child_process").spawn("bash", ["-c", command], {
        cwd, detached: true, stdio: ["pipe", "pipe", "pipe", "pipe"],
      });
      const send = (line) => client.writable && client.write(JSON.stringify(line) + "\\n");
      child.stdin.on("error", () => {}).write(head.subarray(end + 1));
      client.pipe(child.stdin);
      for (const stream of [1, 2, 3]) child.stdio[stream].on("data", (data) => send([stream, data.toString("base64")]));
      let isDone = false;
      const finish = (code) => { if (!isDone) send([0, code ?? 1]); isDone = true; client.end(); };
      // A process that was left in the background keeps the pipes open.
      child.on("error", () => finish(127)).on("close", finish).on("exit", (code) => setTimeout(finish, 200, code));
      // A client that was ended says nothing, so it is found out by writing to it.
      const probe = setInterval(send, 500, [1, ""]);
      client.on("close", () => { clearInterval(probe); if (!isDone) try { process.kill(-child.pid, "SIGKILL"); } catch {} });
    });
  }).listen(socket, () => console.log("ready"));`;

/** Shell that carries out the commands that arrive at the socket. It prints a line once it listens. */
export const relayServer = (socket: string) =>
  [process.execPath, "-e", server, socket].map(shellQuote).join(" ");

/**
 * A program that has its one argument carried out at the socket. Claude Code ends a command by writing the working
 * folder to a file that the command can't reach, so that comes back as a third stream.
 */
export const relayClient = (socket: string) => `#!${process.execPath}
const fs = require("node:fs");
let folderFile;
const command = process.argv[2].replace(/pwd -P >\\| '?([^\\s']+)'?\\s*$/, (_, file) => ((folderFile = file), "pwd -P >&3"));
const server = require("node:net").connect({ path: ${JSON.stringify(socket)}, allowHalfOpen: true });
server.write(JSON.stringify({ command, cwd: process.cwd() }) + "\\n");
process.stdin.pipe(server);
process.exitCode = 1;
require("node:readline").createInterface({ input: server }).on("line", (line) => {
  const [stream, value] = JSON.parse(line);
  if (stream === 0) process.exitCode = value;
  else if (stream === 3) folderFile && fs.writeFileSync(folderFile, value, "base64");
  else (stream === 1 ? process.stdout : process.stderr).write(value, "base64");
}).on("close", () => { process.stdin.destroy(); server.destroy(); });
`;
