import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { defineAuto } from "./definitions/auto.js";
import { defineChecking } from "./definitions/checking.js";
import { defineCoaching } from "./definitions/coaching.js";
import { definePreparing } from "./definitions/preparing.js";
import { defineRetro } from "./definitions/retro.js";
import { defineRuns } from "./definitions/runs.js";
import { defineSelfQa } from "./definitions/self-qa.js";
import { defineSetup } from "./definitions/setup.js";

export const program = new Command("skills-coach")
  .description("Checks an agent skill, runs it, improves a copy, and proves whether it got better.")
  .version(manifest.version)
  .addHelpText("after", "\nA first run: check, then coach, then apply latest. Add --help to any command.")
  .showSuggestionAfterError()
  .exitOverride();

defineChecking(program.commandsGroup("Check a skill, with no model:"));
definePreparing(program.commandsGroup("Prepare evals and tasks:"));
defineCoaching(program.commandsGroup("Measure and improve it:"));
defineRuns(program);
defineRetro(program.commandsGroup("Learn from real use:"));
defineSelfQa(program);
defineAuto(program);
defineSetup(program.commandsGroup("Set up:"));
program.helpCommand(true);
