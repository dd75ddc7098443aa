import { skillAgents } from "@skills-coach/core";
import { flag, names, section, someOf } from "./fields.js";

export const checkSection = section({
  disable: names(),
  ignore: names(),
  agents: someOf(skillAgents),
  strict: flag(false),
});
