import { Argument, type Command, Option } from "commander";
import { config, setting, withOptions } from "./options.js";

export function defineSetup(program: Command): void {
  withOptions(
    program
      .command("doctor")
      .description("say which agents, sandbox and providers are usable; spends nothing"),
    setting("--base-url <url>", "the server of a local/ model"),
    config(),
  ).action(async (flags) => (await import("../commands/doctor.js")).doctorCommand(flags));

  withOptions(
    program
      .command("install-skills")
      .description("install the skills that let an agent use Skills Coach")
      .addArgument(
        new Argument("<agent>", "whom to install them for").choices(["claude-code", "codex", "openclaw"]),
      ),
    new Option("--project <dir>", "the project or OpenClaw workspace").default(".", "this folder"),
    new Option("--global", "install in your home folder, for every project").conflicts("project"),
    new Option("--force", "replace copies that were edited or are older"),
  ).action(async (agent, flags) =>
    (await import("../commands/install-skills.js")).installSkillsCommand(agent, flags),
  );
}
