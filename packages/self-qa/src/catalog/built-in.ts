import type { CatalogTask } from "@skills-coach/core";
import { ecommerce } from "./ecommerce.js";
import { finance } from "./finance.js";
import { general } from "./general.js";

export const builtInCatalog: readonly CatalogTask[] = Object.entries({ finance, ecommerce, general }).flatMap(
  ([domain, tasks]) => tasks.map((task) => ({ ...task, domain })),
);
