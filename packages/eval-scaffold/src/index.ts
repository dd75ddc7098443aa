export { readEvals } from "./read-evals.js";
