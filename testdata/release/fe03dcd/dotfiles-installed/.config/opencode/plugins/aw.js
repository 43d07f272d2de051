// Written by `aw gen opencode`: an OpenCode plugin that tells aw what the agent is doing.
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
 * @typedef {{ id?: string, parentID?: string }} Session
 * @typedef {{ sessionID?: string, info?: Session, metadata?: unknown }} Properties
 * @typedef {{ type: string, properties?: Properties }} BusEvent
 */

const ABOUT_A_TURN = /^session\.(created|status|idle|error)$/;
const ABOUT_A_REQUEST = /^(permission|question)\./;

export const Aw = async () => {
  const aw = sender("opencode");
  // OpenCode tells plugins nothing of its exit. Under aw wrap, the wrapper sees it.
  if (!process.env.AW_SOCKET) aw.sendAfterExit({ type: "server.instance.disposed" });
  /** @type {Set<string | undefined>} */
  const subagents = new Set();
  return {
    /** @param {{ event: BusEvent }} input */
    async event({ event }) {
      const { info, sessionID = info?.id } = event.properties ?? {};
      if (event.type.startsWith("session.") && info?.parentID) subagents.add(sessionID);
      // A subagent's end is not the turn's, but its requests do stop the turn.
      if (ABOUT_A_REQUEST.test(event.type) || (ABOUT_A_TURN.test(event.type) && !subagents.has(sessionID))) {
        aw.send({ ...event, properties: { ...event.properties, metadata: undefined } });
      }
    },
  };
};
