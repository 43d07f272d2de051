// Written by `aw gen opencode`: an OpenCode plugin that tells aw what the agent is doing.
import { sender } from "./send.js";

/**
 * @typedef {{ id?: string, parentID?: string }} Session
 * @typedef {{ sessionID?: string, info?: Session, metadata?: { command?: string } }} Properties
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
        // The rest of the metadata can be a whole diff.
        const command = event.properties?.metadata?.command;
        aw.send({ ...event, properties: { ...event.properties, metadata: command ? { command } : undefined } });
      }
    },
  };
};
