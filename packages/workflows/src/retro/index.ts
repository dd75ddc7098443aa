export { type Aggregated, type AggregateOptions, aggregateRetro, retroTemplate } from "./aggregate.js";
export { proposalsOf } from "./apply.js";
export { type Collected, collectRetro, collectSample, type RetroOptions } from "./collect.js";
export { checkLocalModel, type LocalModel } from "./local-model.js";
export { renderRetro } from "./render.js";
export { draftRetroTasks } from "./tasks.js";
