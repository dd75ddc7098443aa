export { reviewSkill } from "./review.js";
