export { commandTasks, followDocumentation } from "./command-tasks.js";
export type { SamplerSettings } from "./mix.js";
export { createSampler, type Sampler } from "./sampler.js";
export { readTasks, tasksToFiles } from "./task-files.js";
