import { spawn } from "node:child_process";
import { homedir } from "node:os";

const MAX_QUEUED = 200;
// This is more than aw shows of a message.
const MAX_TEXT = 4000;
// This is more than aw keeps of a reply.
const MAX_REPLY = 1 << 20;
const HOOK_TIMEOUT_MS = 3000;
const EXIT_WAIT_MS = 300;
// An agent that a terminal from the macOS Dock starts without a shell has none of these on its PATH.
const USUAL_FOLDERS = "~/.local/bin:~/bin:~/go/bin:/opt/homebrew/bin:/usr/local/bin";

/** @type {unknown[]} */
const sleepers = [];

/**
 * @param {string} key
 * @param {unknown} value
 */
function shorten(key, value) {
  const limit = key === "reply" ? MAX_REPLY : MAX_TEXT;
  return typeof value === "string" && value.length > limit ? `${value.slice(0, limit)}…` : value;
}

/** @returns {import("node:child_process").SpawnOptions} */
function spawnOptions() {
  const PATH = `${process.env.PATH ?? "/usr/bin:/bin"}:${USUAL_FOLDERS.split("~").join(homedir())}`;
  return { stdio: ["pipe", "ignore", "ignore"], env: { ...process.env, PATH } };
}

/**
 * Runs `aw hook` once, and resolves when it has ended in any way. Where aw is absent nothing happens.
 * @param {string} agent
 * @param {string} payload
 * @returns {Promise<unknown>}
 */
function runHook(agent, payload) {
  return new Promise((resolve) => {
    const child = spawn("aw", ["hook", agent], spawnOptions());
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
        queue.push(JSON.stringify(event, shorten));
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
        const child = spawn("sh", ["-c", script, agent, JSON.stringify(event)], spawnOptions());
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

export { sender };
