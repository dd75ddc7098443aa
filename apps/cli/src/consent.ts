import { resolve } from "node:path";
import { foundConfig } from "@skills-coach/workflows";
import type { Command } from "commander";
import { confirm, say } from "./terminal.js";

/** Asks about a config file that was found, before a command that could use what it grants. `--yes` is no answer. */
export async function offerConfig(command: Command): Promise<void> {
  const found = foundConfig(command.args[0] ?? ".", resolve(command.getOptionValue("repo") ?? "."));
  if (!found || found.withheld.length === 0) return;
  say(`${found.file} asks for:\n${found.withheld.map((line) => `  ${line}`).join("\n")}`);
  if (await confirm("Accept this file? You are asked again when it changes.")) found.accept();
}
