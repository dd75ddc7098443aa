export { installSkills } from "./install-skills.js";
