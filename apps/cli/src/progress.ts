import { type CoachEvent, type Spend, totalTokens } from "@skills-coach/core";
import { duration, spending } from "@skills-coach/report";
import { say, styled } from "./terminal.js";

const quietMs = 30_000;

/** A live status line on a terminal. Elsewhere plain lines, and the status twice a minute. */
export function showProgress(): { onEvent(event: CoachEvent): void; stop(): void } {
  const { stderr } = process;
  const live = stderr.isTTY && process.env.TERM !== "dumb";
  const started = performance.now();
  let stage = { started, done: 0, remaining: 0 };
  let spend: Spend | undefined;

  function status(): string {
    const now = performance.now();
    const parts = [duration(now - started)];
    if (spend && totalTokens(spend.usage) > 0) parts.push(spending(spend));
    if (stage.done > 0 && stage.remaining > 0) {
      parts.push(
        `about ${duration(((now - stage.started) / stage.done) * stage.remaining)} left in this step`,
      );
    }
    return `  ${parts.join(" · ")}`;
  }
  const clear = () => live && stderr.write("\r\x1b[K");
  function draw(): void {
    // A question is on the screen.
    if (process.stdin.isRaw) return;
    stderr.write(`\r\x1b[K${styled("dim", status().slice(0, (stderr.columns || 80) - 1), stderr)}`);
  }
  const timer = setInterval(live ? draw : () => say(status()), live ? 200 : quietMs).unref();
  function line(text: string): void {
    clear();
    say(text);
  }

  return {
    onEvent(event) {
      if (event.type === "stage") {
        stage = { started: performance.now(), done: 0, remaining: 0 };
        line(event.title);
      } else if (event.type === "progress") stage.remaining = event.remaining;
      else if (event.type === "step")
        stage = { ...stage, done: stage.done + 1, remaining: stage.remaining - 1 };
      else if (event.type === "spend") spend = event;
      else line(event.type === "note" ? `  ${event.message}` : `note: ${event.message}`);
    },
    stop() {
      clearInterval(timer);
      clear();
    },
  };
}
