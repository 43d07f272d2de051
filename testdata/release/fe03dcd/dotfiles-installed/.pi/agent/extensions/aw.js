// Written by `aw gen pi`: a pi extension that tells aw what the agent is doing.
import { spawn } from "node:child_process";

const MAX_QUEUED = 200;
const MAX_TEXT = 1000;
const HOOK_TIMEOUT_MS = 3000;
const EXIT_WAIT_MS = 300;

/** @type {unknown[]} */
const sleepers = [];

/**
 * Runs `aw hook` once, and resolves when it has ended in any way. Where aw is absent nothing happens.
 * @param {string} agent
 * @param {string} payload
 * @returns {Promise<unknown>}
 */
function runHook(agent, payload) {
  return new Promise((resolve) => {
    const child = spawn("aw", ["hook", agent], { stdio: ["pipe", "ignore", "ignore"] });
    const timer = setTimeout(() => child.kill("SIGKILL"), HOOK_TIMEOUT_MS);
    const finish = () => resolve(clearTimeout(timer));
    child.on("error", finish).on("exit", finish);
    child.stdin?.on("error", () => {}).end(payload);
    timer.unref();
    child.unref();
  }).catch(() => {});
}

/**
 * Hands events to aw one at a time, so that they arrive in order while the agent carries on.
 * @param {string} agent
 */
function sender(agent) {
  /** @type {string[]} */
  const queue = [];
  /** @type {Promise<void> | undefined} */
  let draining;

  async function drain() {
    for (let payload; (payload = queue.shift()) !== undefined; ) await runHook(agent, payload);
    draining = undefined;
  }

  return {
    /** @param {object} event */
    send(event) {
      try {
        queue.push(JSON.stringify(event, (_, value) => (typeof value === "string" ? value.slice(0, MAX_TEXT) : value)));
      } catch {
        return;
      }
      // The newest events decide the state.
      if (queue.length > MAX_QUEUED) queue.shift();
      draining ??= drain();
    },
    /**
     * Leaves an event with a shell that sleeps until this process is gone, however it ends.
     * @param {object} event
     */
    sendAfterExit(event) {
      const script = 'command -v aw || exit; read -r _; printf %s "$1" | aw hook "$0"';
      try {
        const child = spawn("sh", ["-c", script, agent, JSON.stringify(event)], { stdio: ["pipe", "ignore", "ignore"] });
        child.on("error", () => {}).unref();
        // The reference keeps the garbage collector from closing the pipe.
        sleepers.push(child);
      } catch {
        // Without a shell the last glyph stays until the next prompt clears it.
      }
    },
    /** Gives the last events a moment to leave before the agent exits. */
    async flush() {
      /** @type {ReturnType<typeof setTimeout> | undefined} */
      let timer;
      await Promise.race([draining, new Promise((resolve) => (timer = setTimeout(resolve, EXIT_WAIT_MS)))]);
      clearTimeout(timer);
    },
  };
}

/**
 * @typedef {{ stopReason?: string, errorMessage?: string }} Outcome
 * @typedef {{ messages?: Outcome[], aborted?: boolean, reason?: string, kind?: string, title?: string }} PiEvent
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

/** @param {{ on(type: string, handler: Handler): unknown }} pi */
export default function (pi) {
  const aw = sender("pi");
  /** @type {Outcome} */
  let outcome = {};
  for (const type of EVENTS) {
    pi.on(type, async (event, context) => {
      // A pi that another program runs on pipes is not the one in this tab.
      if (context?.hasUI === false && !process.stdout.isTTY) return;
      // Only agent_end knows how a run went, and only agent_settled that no retry follows.
      if (type === "agent_end") outcome = event.messages?.at(-1) ?? {};
      else if (type !== "agent_settled") outcome = {};
      const { stopReason, errorMessage } = outcome;
      const { aborted, reason, kind, title } = event;
      aw.send({ type, stopReason, errorMessage, aborted, reason, kind, title });
      if (type === "session_shutdown") await aw.flush();
    });
  }
}
