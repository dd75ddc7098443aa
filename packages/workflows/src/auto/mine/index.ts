export { mineIdeas } from "./mine.js";
