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
  .showSuggestionAfterError()
  .exitOverride();

defineChecking(program);
defineCoaching(program);
defineRuns(program);
definePreparing(program);
defineRetro(program);
defineSelfQa(program);
defineAuto(program);
defineSetup(program);
