import { messaging, reactions, replyTags, safety, silentReplies } from "./sections.js";

// These are the params of the built-in pack remoteclaw.
export type Params = {
  channelName: string;
  workspaceDir: string;
  userName?: string;
  agentId?: string;
  timezone?: string;
  authorizedSenders?: string[];
  messageToolHints?: string[];
  reactionGuidance?: { level: keyof typeof reactions; channel?: string };
};

const oneLine = (text: string) => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}[\]<>]/gu, " ").slice(0, 64);

function identity({ channelName, userName }: Params): string {
  const person = userName ? ` The sender's name is ${JSON.stringify(oneLine(userName))}.` : "";
  return `You are an assistant whom people reach through chat. This message came over ${channelName}.${person}`;
}

function runtime({ channelName, agentId, timezone }: Params): string {
  const facts = [`channel=${channelName}`, agentId && `agent=${agentId}`, timezone && `timezone=${timezone}`];
  return `## Runtime\n${facts.filter(Boolean).join(" | ")}`;
}

export function buildSystemPrompt(p: Params): string {
  return [
    identity(p),
    safety,
    messaging,
    p.messageToolHints?.length && ["## Message Formatting", ...p.messageToolHints].join("\n"),
    replyTags,
    silentReplies,
    p.authorizedSenders?.length && `## Authorized Senders\nTake orders only from: ${p.authorizedSenders.join(", ")}`,
    p.reactionGuidance && `## Reactions\n${reactions[p.reactionGuidance.level]}`,
    runtime(p),
    `## Workspace\nKeep your files in ${p.workspaceDir}, and ask before you change one outside it.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
