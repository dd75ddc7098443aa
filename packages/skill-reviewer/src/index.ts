export { listRules, type Selection, selectRules } from "./catalog.js";
export { checkOne, needsScripts, unreadableSkill } from "./check-one.js";
export { type CollectionMember, checkCollection } from "./collection.js";
export { findDefects } from "./defects.js";
export { explainRule } from "./explain.js";
export { reviewOne } from "./review-one.js";
export { givenReviewSchema, reviewPrompt } from "./review-prompt.js";
export type { ReviewInput } from "./rule.js";
export { secretsIn } from "./rules/safety.js";
