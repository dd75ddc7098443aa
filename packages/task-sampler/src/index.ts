export { commandTasks, followDocumentation } from "./command-tasks.js";
export { type DealSizes, dealSizes } from "./deal.js";
export type { SamplerSettings } from "./mix.js";
export { ownTests } from "./own-tests.js";
export { createSampler, type Sampler } from "./sampler.js";
export { repeatsAny, taskText } from "./similarity.js";
export { readTasks, tasksToFiles } from "./task-files.js";
