// Stands in for OpenCode or pi: loads a plugin, plays a turn to it, and stays until Enter.
const [agent, file] = process.argv.slice(2);
const plugin = await import(file);

if (agent === "opencode") {
  // OpenCode calls every export.
  const [hooks] = await Promise.all(Object.values(plugin).map((start) => start({})));
  for (const [type, properties] of [
    ["session.status", { sessionID: "main", status: { type: "busy" } }],
    ["message.updated", { sessionID: "main" }],
    ["session.created", { info: { id: "sub", parentID: "main" } }],
    ["permission.asked", { sessionID: "sub", metadata: { diff: "bulk" } }],
    ["session.idle", { sessionID: "sub" }],
    ["session.idle", { sessionID: "main" }],
    ["server.connected", undefined],
  ]) {
    await hooks.event({ event: { type, properties } });
  }
} else {
  const handlers = {};
  plugin.default({ on: (type, handler) => (handlers[type] = handler) });
  await handlers.agent_start({}, { hasUI: true });
  await handlers.agent_end({ messages: [{ content: "private", stopReason: "error", errorMessage: "429" }] }, { hasUI: true });
  await handlers.agent_settled({ aborted: false }, { hasUI: true });
  await handlers.session_shutdown({ reason: "quit" }, { hasUI: true });
}
console.log("played");
process.stdin.once("data", () => process.stdin.destroy());
