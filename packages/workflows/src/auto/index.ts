export { generateSkill } from "./generate/generate.js";
export { type ImproveOptions, improveSkills } from "./improve/improve.js";
export type { AutoOptions } from "./options.js";
