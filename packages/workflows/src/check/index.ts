export { explainRule, listRules } from "@skills-coach/skill-reviewer";
export { type CheckOptions, checkSkill, checkSkills } from "./check.js";
export { skillsHolding } from "./find.js";
export { type PackedSkill, packSkill } from "./pack.js";
export { type ReviewOptions, reviewSkill } from "./review.js";
export { planReviews, type ReviewsOptions, reviewSkills } from "./review-many.js";
