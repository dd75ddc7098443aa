export { selfCorrectionAdvice, selfTestLog, selfTestRows } from "./log.js";
