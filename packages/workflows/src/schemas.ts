import { evalsFileSchema, triggersFileSchema } from "@skills-coach/eval-scaffold";
import * as z from "zod";
import { configSchema } from "./config/schema.js";

/** JSON Schemas of the files that people write, by file name, for editors to complete them with. */
export function jsonSchemas(): Record<string, object> {
  const schemas = { evals: evalsFileSchema, triggers: triggersFileSchema, config: configSchema };
  return Object.fromEntries(
    Object.entries(schemas).map(([name, schema]) => [
      `${name}.schema.json`,
      z.toJSONSchema(schema, { io: "input", target: "draft-7" }),
    ]),
  );
}
