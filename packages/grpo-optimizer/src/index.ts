export { optimizeDescription } from "./description.js";
export { renderLessons } from "./editor/render.js";
export { optimize } from "./optimize.js";
export { type OptimizerDependencies, type OptimizerSettings, rejectedSteps } from "./search.js";
