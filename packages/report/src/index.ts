export { batchCost, batchHeader, batchRemarks, batchRows, batchSummary, cellText } from "./batch-wording.js";
export { armRows, byChange, evalCost, observations, triggerOutcome, triggerSummary } from "./eval-wording.js";
export { batchHtml } from "./html/batch.js";
export { evalHtml, triggersHtml } from "./html/evals.js";
export { resultsHtml } from "./html/results.js";
export { evalSuite, junit, type TestSuite, triggersSuite, verdictSuite } from "./junit.js";
export { batchMarkdown } from "./markdown/batch.js";
export { capabilitiesMarkdown } from "./markdown/capabilities.js";
export {
  comparisonMarkdown,
  comparisonNote,
  comparisonRows,
  evalMarkdown,
  modeMarkdown,
  triggersMarkdown,
} from "./markdown/evals.js";
export { failuresMarkdown } from "./markdown/failures.js";
export { optimizationLog } from "./markdown/optimization-log.js";
export { resultsMarkdown } from "./markdown/results.js";
export { runLog } from "./markdown/run-log.js";
export { benchmarkJson, gradingFile } from "./skill-creator.js";
export {
  describeGatePlan,
  dollars,
  duration,
  isObstacle,
  metricValue,
  nextSteps,
  spending,
  verdictTitle,
  withInterval,
} from "./wording.js";
