const { readFileSync } = require("node:fs");
const { buildSystemPrompt, hintsFor } = require("./prompt.js"); // your own builder

const params = JSON.parse(readFileSync(0, "utf8"));

// Keep the hints toggle, but with the hints that you ship.
if (params.messageToolHints) {
  params.messageToolHints = hintsFor(params.channelName);
}
process.stdout.write(buildSystemPrompt(params));
