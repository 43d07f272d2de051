// Written by `aw gen pi`: a pi extension that tells aw what the agent is doing.
import { sender } from "./send.js";

/**
 * @typedef {{ type: string, text?: string }} Block
 * @typedef {{ stopReason?: string, errorMessage?: string, role?: string, content?: string | Block[] }} Outcome
 * @typedef {{ messages?: Outcome[], aborted?: boolean, reason?: string, kind?: string, title?: string, prompt?: string }} PiEvent
 * @typedef {(event: PiEvent, context?: { hasUI?: boolean }) => Promise<void>} Handler
 */

// pi accepts a name that its version does not know, and never fires it.
const EVENTS = [
  "session_start",
  "agent_start",
  "ui_prompt_start",
  "ui_prompt_end",
  "agent_end",
  "agent_settled",
  "session_shutdown",
];

/** @param {Outcome} message */
function replyOf({ role, content }) {
  if (role !== "assistant" || !Array.isArray(content)) return undefined;
  return content
    .filter((block) => block.type === "text" && block.text?.trim())
    .map((block) => block.text)
    .join("\n\n") || undefined;
}

/** @param {{ on(type: string, handler: Handler): unknown }} pi */
export default function (pi) {
  const aw = sender("pi");
  /** @type {Outcome} */
  let outcome = {};
  /** @type {string | undefined} */
  let nextPrompt;
  pi.on("before_agent_start", async (event) => {
    nextPrompt = event.prompt;
  });
  for (const type of EVENTS) {
    pi.on(type, async (event, context) => {
      // A pi that another program runs on pipes is not the one in this tab.
      if (context?.hasUI === false && !process.stdout.isTTY) return;
      // Only agent_end knows how a run went, and only agent_settled that no retry follows.
      if (type === "agent_end") outcome = event.messages?.at(-1) ?? {};
      else if (type !== "agent_settled") outcome = {};
      const { stopReason, errorMessage } = outcome;
      const { aborted, reason, kind, title } = event;
      const prompt = type === "agent_start" ? nextPrompt : undefined;
      const reply = type === "agent_settled" ? replyOf(outcome) : undefined;
      aw.send({ type, stopReason, errorMessage, aborted, reason, kind, title, prompt, reply });
      if (type === "session_shutdown") await aw.flush();
    });
  }
}
