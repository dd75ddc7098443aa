export { type Session, type SessionEvent, type SessionQuery, streamSessions } from "./stream-sessions.js";
