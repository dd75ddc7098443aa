export { detectCapabilities } from "./detect.js";
