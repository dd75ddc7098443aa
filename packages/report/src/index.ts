export { resultsHtml } from "./html/page.js";
export { capabilitiesMarkdown } from "./markdown/capabilities.js";
export { failuresMarkdown } from "./markdown/failures.js";
export { optimizationLog } from "./markdown/optimization-log.js";
export { resultsMarkdown } from "./markdown/results.js";
export { runLog } from "./markdown/run-log.js";
export {
  dollars,
  duration,
  metricValue,
  nextSteps,
  spending,
  verdictTitle,
  withInterval,
} from "./wording.js";
