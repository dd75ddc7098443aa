export { listRules, selectRules } from "./catalog.js";
export { checkOne, needsScripts, unreadableSkill } from "./check-one.js";
export { type CollectionMember, checkCollection } from "./collection.js";
export { findDefects, findDefects as reviewSkill } from "./defects.js";
export { modelReviewSchema, reviewPrompt } from "./review-prompt.js";
export { reviewOne } from "./review-one.js";
