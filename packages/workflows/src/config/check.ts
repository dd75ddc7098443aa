import { skillAgents } from "@skills-coach/core";
import * as z from "zod";
import { flag, names, section, someOf } from "./fields.js";

const severities = z.record(z.string(), z.enum(["error", "warning", "info", "off"]));

export const checkSection = section({
  disable: names(),
  ignore: names(),
  agents: someOf(skillAgents),
  strict: flag(false),
  severity: severities.optional(),
  overrides: z.array(z.strictObject({ paths: z.array(z.string()).min(1), severity: severities })).optional(),
  allowed_keys: z.array(z.string()).optional(),
  project_paths: z.array(z.string()).optional(),
});
