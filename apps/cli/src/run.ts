import { CommanderError } from "commander";
import { program } from "./program.js";

// Optimizing the parsers' WebAssembly takes longer than parsing a skill does, and Node waits for it before it exits.
program.hook("preAction", async () => (await import("node:v8")).setFlagsFromString("--liftoff-only"));

program.hook("preAction", async (_, command) => {
  const canSpend = command.options.some(({ long }) => long === "--model");
  if (canSpend && process.stdin.isTTY && process.stderr.isTTY && !command.getOptionValue("config"))
    await (await import("./consent.js")).offerConfig(command);
});

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on("error", () => process.exit());

program.parseAsync().catch(async (error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 3;
  else process.exitCode = (await import("./failure.js")).reportFailure(error);
});
