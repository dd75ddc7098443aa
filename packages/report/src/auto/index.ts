export { generationPullRequest, improvementPullRequest } from "./pull-requests.js";
export { generationSummary, miningSummary, scoreChange, turnSummary } from "./summaries.js";
