import { safety } from "@text/safety.js";
import { Level, oneLine } from "./values.js";

export type Params = {
  channelName: string;
  userName?: string;
  authorizedSenders?: string[];
  messageToolHints?: string[];
  reactionGuidance?: { level: Level; channel: string };
  vip?: boolean;
  afterHours?: boolean;
};

export function buildPrompt(p: Params): string {
  console.log("building for", p.channelName);
  const reactions = p.reactionGuidance?.level === Level.Minimal ? "React rarely." : "React whenever it fits.";
  return [
    "# Role\nYou answer for a bicycle shop. Never invent a price.",
    safety,
    p.messageToolHints && ["# Formatting", ...p.messageToolHints].join("\n"),
    p.authorizedSenders && `# Owners\nThese ids may change orders: ${p.authorizedSenders.join(", ")}`,
    p.reactionGuidance && `# Reactions\n${reactions}`,
    p.vip && "# Regulars\nOffer a free service with any repair.",
    p.afterHours && "# After hours\nSay that the workshop opens at nine.",
    `# Conversation\nYou are on ${p.channelName}, talking to ${oneLine(p.userName ?? "a guest")}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
