// Stands in for a team's own builder, in the tests and in docs/ci.md.
const clean = (name) => JSON.stringify(name.replace(/[\p{Cc}\p{Zl}\p{Zp}[\]]/gu, " ").slice(0, 64));

exports.hintsFor = (channel) => (channel === "line" ? ["Offer choices as [[quick_replies: Yes, No]]"] : []);

exports.buildSystemPrompt = (p) =>
  [
    `# Role\nYou answer ${p.userName ? clean(p.userName) : "a guest"} on ${p.channelName}.`,
    "# Safety\nRespect privacy.",
    p.messageToolHints?.length && `# Hints\n${p.messageToolHints.join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
