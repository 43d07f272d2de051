// Written by `aw gen opencode`: an OpenCode plugin that tells aw what the agent is doing.
import { sender } from "./send.js";

/**
 * @typedef {{ id?: string, parentID?: string, sessionID?: string, title?: string, role?: string }} Info a session or a message
 * @typedef {{ type?: string, sessionID?: string, messageID?: string, text?: string, synthetic?: boolean }} Part
 * @typedef {{ title?: string, prompt?: string, reply?: string, userMessage?: string }} Conversation
 * @typedef {{ sessionID?: string, info?: Info, part?: Part, metadata?: { command?: string } }} Properties
 * @typedef {{ type: string, properties?: Properties }} BusEvent
 */

const ABOUT_A_TURN = /^session\.(created|status|idle|error)$/;
const ABOUT_A_REQUEST = /^(permission|question)\./;
// A session has this title until the model has given it one.
const NO_TITLE = /^(New|Child) session - \d{4}-/;

/**
 * Keeps a session's title, its first prompt and its latest reply, which come in events of their own.
 * @param {Conversation} conversation
 * @param {BusEvent} event
 */
function note(conversation, { type, properties: { info, part } = {} }) {
  if (type.startsWith("session.") && info?.title && !NO_TITLE.test(info.title)) {
    conversation.title = info.title;
  } else if (type === "message.updated" && info?.role === "user" && (info.id ?? "") > (conversation.userMessage ?? "")) {
    // Ids grow with time, and an old message may be updated again.
    conversation.userMessage = info.id;
    conversation.reply = undefined;
  } else if (part?.type === "text" && !part.synthetic && part.text?.trim()) {
    if (part.messageID === conversation.userMessage) conversation.prompt ??= part.text;
    else if ((part.messageID ?? "") > (conversation.userMessage ?? "~")) conversation.reply = part.text;
  }
}

export const Aw = async () => {
  const aw = sender("opencode");
  // OpenCode tells plugins nothing of its exit. Under aw wrap, the wrapper sees it.
  if (!process.env.AW_SOCKET) aw.sendAfterExit({ type: "server.instance.disposed" });
  /** @type {Set<string | undefined>} */
  const subagents = new Set();
  /** @type {Map<string | undefined, Conversation>} */
  const conversations = new Map();
  return {
    /** @param {{ event: BusEvent }} input */
    async event({ event }) {
      const { info, part, sessionID = (part ?? info)?.sessionID ?? info?.id } = event.properties ?? {};
      if (event.type.startsWith("session.") && info?.parentID) subagents.add(sessionID);
      const conversation = conversations.get(sessionID) ?? {};
      if (!subagents.has(sessionID)) {
        conversations.set(sessionID, conversation);
        note(conversation, event);
      }
      // A subagent's end is not the turn's, but its requests do stop the turn.
      if (ABOUT_A_REQUEST.test(event.type) || (ABOUT_A_TURN.test(event.type) && !subagents.has(sessionID))) {
        // The rest of the metadata can be a whole diff.
        const command = event.properties?.metadata?.command;
        const properties = { ...event.properties, metadata: command ? { command } : undefined };
        const { title, prompt, reply } = conversation;
        aw.send({ ...event, properties, title, prompt, reply: event.type === "session.idle" ? reply : undefined });
      }
    },
  };
};
