export { optimize } from "./optimize.js";
export type { OptimizerDependencies, OptimizerSettings } from "./search.js";
