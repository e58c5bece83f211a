// The test that a team would write in place of lint: a length and three strings, in 756 variants.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSystemPrompt, type Params } from "./src/system-prompt.js";

const channels = `line telegram discord msteams feishu whatsapp slack signal imessage irc googlechat bluebubbles matrix
  mattermost nextcloud-talk nostr synology-chat tlon twitch zalo zalouser`.split(/\s+/);

const choices: Partial<Params>[][] = [
  channels.map((channelName) => ({ channelName })),
  [{}, { messageToolHints: Array(20).fill("- Keep a card's title short, and give each button a label.") }],
  [{}, { authorizedSenders: ["+15550100"] }, { authorizedSenders: Array(10).fill("ops@example.com") }],
  [{}, { reactionGuidance: { level: "minimal" } }, { reactionGuidance: { level: "extensive" } }],
  [{ userName: "Mika" }, { userName: "x".repeat(64), agentId: "x".repeat(64), workspaceDir: "x".repeat(200) }],
];

test("every variant is short, and has no forbidden name", () => {
  let variants: Params[] = [{ channelName: "line", workspaceDir: "/srv/agent", timezone: "Asia/Tokyo" }];
  for (const options of choices) {
    variants = variants.flatMap((variant) => options.map((option) => ({ ...variant, ...option })));
  }
  assert.equal(variants.length, 756);
  for (const prompt of variants.map(buildSystemPrompt)) {
    assert.ok(prompt.length < 6000);
    for (const name of ["OpenClaw", "SOUL.md", "pi-embedded"]) assert.ok(!prompt.includes(name));
  }
});
