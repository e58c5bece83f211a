# yaml-language-server: $schema=../prompt.schema.json
version: 1

params:
  tools: {type: list, format: tools, description: "tool names; the toggle sets them, or give your own"}
  toolSummaries: {type: object, maxChars: 120, description: "a summary for a tool, by name, in place of the usual one"}
  cliCommands:
    type: list
    maxItems: 8
    maxChars: 100
    sample: ["assistant status: show whether the gateway is up", "assistant restart: restart the gateway", "assistant help: list the other commands"]
  skillsAllowed: {type: bool, default: true}
  filesAllowed: {type: bool, default: true}
  onlyFiles: {type: list, description: "the workspace files that go in, if not all of them"}
  citations: {type: string, oneOf: [auto, "on", "off"], default: auto}
  modelAliases:
    type: list
    maxItems: 8
    fields:
      alias: {type: string, required: true, maxChars: 24}
      model: {type: string, required: true, maxChars: 64}
    sample: [{alias: fast, model: example/small-1}, {alias: deep, model: example/large-1}]
  workspaceDir: {type: string, required: true, sample: /srv/assistant, maxChars: 200}
  workspaceNotes: {type: list, maxItems: 5, maxChars: 160, sample: [Commit your changes when a task is done.]}
  docs: {type: string, sample: /usr/share/doc/assistant, maxChars: 200}
  sandbox:
    type: object
    fields:
      mounts: {type: list, maxItems: 6, maxChars: 120}
      restrictions: {type: list, maxItems: 6, maxChars: 120}
    sample: {mounts: ["/workspace (read and write)"], restrictions: [no network, no elevated commands]}
  authorizedSenders: {type: list, maxItems: 10, maxChars: 40}
  hashOwners: {type: bool}
  ownerSecret: {type: string, secret: true, description: "keys the hash of owner ids; plain SHA-256 without it"}
  messageToolHints: {type: list, verbatim: true}
  sendHints: {type: list, verbatim: true, description: "hints that are printed only with the message tool"}
  reactionGuidance:
    type: object
    fields:
      level: {type: string, required: true, oneOf: [minimal, extensive]}
      channel: {type: string}
  capabilities: {type: list, maxItems: 8, maxChars: 24, sample: [threads, reactions, media, actions]}
  voice: {type: string, maxChars: 300, sample: Speak only when the user sends a voice note.}
  thinkingLevel: {type: string, oneOf: ["off", minimal, low, medium, high], sample: low}
  silentToken: {type: string, default: NO_REPLY, longest: __SILENT__}
  heartbeatPrompt: {type: string, maxChars: 300, sample: "Read HEARTBEAT.md and do what it lists. If nothing needs attention, answer HEARTBEAT_OK."}
  extra: {type: string, verbatim: true, maxChars: 2000, sample: Use metric units.}
  agentId: {type: string, sample: home-helper, maxChars: 64}
  host: {type: string, sample: nas-01, maxChars: 64}
  os: {type: string, sample: linux, maxChars: 32}
  arch: {type: string, sample: x64, maxChars: 16}
  runtimeVersion: {type: string, sample: v22.11.0, maxChars: 32}
  model: {type: string, sample: example/large-1, maxChars: 64}
  provider: {type: string, sample: example, maxChars: 32}
  channelName: {type: string, required: true}
  timezone: {type: string, format: timezone, sample: Asia/Tokyo, longest: America/Argentina/ComodRivadavia}
  currentTime: {type: string, sample: "Tuesday 3 March 2026, 09:30", maxChars: 48, changes: message}

# The host's limits move between releases; set them to match yours.
workspace:
  sample: sample
  files: [AGENTS.md, SOUL.md, USER.md, IDENTITY.md, TOOLS.md, MEMORY.md, HEARTBEAT.md, BOOTSTRAP.md, memory.md]
  optional: [MEMORY.md, BOOTSTRAP.md, memory.md]
  notes: CLAUDE.md
  notesUnless: AGENTS.md
  maxFileChars: 20000
  maxTotalChars: 150000
skills: {sample: sample/skills, maxFileBytes: 256000, maxFolders: 200, maxSkills: 150, maxChars: 30000}
inbound: {sample: sample/message.yaml, flags: system} # OpenClaw 2026.2.26 is flags: user

# Each option is a JSON merge patch on the samples, applied from top to bottom.
# The first option is the default. The toggle "values" comes with the sizes above.
toggles:
  channel:
    line: {channelName: line, messageToolHints: {$lines: hints/line.md}}
    telegram: {channelName: telegram, messageToolHints: null}
    discord: {channelName: discord, messageToolHints: {$lines: hints/discord.md}, sendHints: {$lines: hints/send/discord.md}}
    msteams: {channelName: msteams, messageToolHints: null, sendHints: {$lines: hints/send/msteams.md}}
    feishu: {channelName: feishu, messageToolHints: {$lines: hints/feishu.md}, sendHints: {$lines: hints/send/feishu.md}}
    whatsapp: {channelName: whatsapp, messageToolHints: null}
    slack: {channelName: slack, messageToolHints: null}
    signal: {channelName: signal, messageToolHints: null}
    imessage: {channelName: imessage, messageToolHints: null}
    irc: {channelName: irc, messageToolHints: null}
    googlechat: {channelName: googlechat, messageToolHints: null}
    bluebubbles: {channelName: bluebubbles, messageToolHints: null}
    matrix: {channelName: matrix, messageToolHints: null}
    mattermost: {channelName: mattermost, messageToolHints: null}
    nextcloud-talk: {channelName: nextcloud-talk, messageToolHints: null}
    nostr: {channelName: nostr, messageToolHints: null}
    synology-chat: {channelName: synology-chat, messageToolHints: {$lines: hints/synology-chat.md}}
    tlon: {channelName: tlon, messageToolHints: null}
    twitch: {channelName: twitch, messageToolHints: null}
    zalo: {channelName: zalo, messageToolHints: null}
    zalouser: {channelName: zalouser, messageToolHints: null}
  hints:
    "on": {}
    "off": {messageToolHints: null, sendHints: null}
  senders:
    none: {authorizedSenders: null}
    one: {authorizedSenders: ["+15550100"]}
    many: {authorizedSenders: ["+15550100", "+15550101", U4af4980629, "284102345871466496", ops@example.com]}
  reactions:
    "off": {reactionGuidance: null}
    minimal: {reactionGuidance: {level: minimal}}
    extensive: {reactionGuidance: {level: extensive}}
  mode:
    full: {}
    minimal: {skillsAllowed: false, filesAllowed: false, onlyFiles: [AGENTS.md, SOUL.md, TOOLS.md, IDENTITY.md, USER.md]}
    none: {}
  subagent-skills: # hosts differ on whether a sub-agent sees the skills
    "off": {}
    "on": {skillsAllowed: true}
  tools:
    core: {tools: [read, write, edit, bash]}
    search: {tools: [read, write, edit, bash, grep, find, ls]}
    extended:
      tools: [read, write, edit, bash, grep, find, ls, web_search, web_fetch, browser, message, nodes, canvas, cron,
        sessions_send, sessions_spawn, memory_search, memory_get]
  citations:
    auto: {citations: auto}
    "on": {citations: "on"}
    "off": {citations: "off"}
  owners:
    plain: {hashOwners: false}
    hashed: {hashOwners: true}
  subagent-files: # "on" is what OpenClaw 2026.2.26 gives a sub-agent
    "off": {}
    "on": {skillsAllowed: true, filesAllowed: true}

aliases:
  channel: {teams: msteams, lark: feishu, gchat: googlechat, imsg: imessage}

# What changes least comes first, so that providers can cache the longest prefix.
sections:
  - {id: identity, file: sections/identity.md, required: true}
  - {id: tooling, file: sections/tooling.md, when: [{mode: [full, minimal]}, tools]}
  - {id: safety, file: sections/safety.md, when: {mode: [full, minimal]}, required: true, mustContain: [oversight], locked: e9a37c4b56d51758}
  - {id: cli, file: sections/cli.md, when: [{mode: full}, cliCommands]}
  - {id: skills, file: sections/skills.md, when: [{mode: [full, minimal]}, skillsAllowed, skillsBlock]}
  - {id: memory, file: sections/memory.md, when: {mode: full}, whyBlank: no memory tools}
  - {id: model-aliases, file: sections/model-aliases.md, when: [{mode: full}, modelAliases]}
  - {id: workspace, file: sections/workspace.md, when: {mode: [full, minimal]}}
  - {id: docs, file: sections/docs.md, when: [{mode: full}, docs]}
  - {id: sandbox, file: sections/sandbox.md, when: [{mode: full}, sandbox]}
  - {id: senders, file: sections/senders.md, when: [{mode: full}, authorizedSenders]}
  - {id: reply-tags, file: sections/reply-tags.md, when: {mode: full}}
  - {id: messaging, file: sections/messaging.md, when: {mode: full}}
  - {id: hints, file: sections/hints.md, when: {mode: full}, whyBlank: no hints that apply}
  - {id: reactions, file: sections/reactions.md, when: [{mode: full}, reactionGuidance]}
  - {id: capabilities, file: sections/capabilities.md, when: [{mode: full}, capabilities]}
  - {id: voice, file: sections/voice.md, when: [{mode: full}, voice]}
  - {id: thinking, file: sections/thinking.md, when: [{mode: full}, thinkingLevel]}
  - {id: project-context, file: sections/project-context.md, when: [{mode: [full, minimal]}, filesAllowed, workspaceFiles]}
  - {id: silent-replies, file: sections/silent-replies.md, when: {mode: full}}
  - {id: heartbeats, file: sections/heartbeats.md, when: [{mode: full}, heartbeatPrompt]}
  - {id: extra, file: sections/extra.md, when: [{mode: [full, minimal]}, extra]}
  - {id: runtime, file: sections/runtime.md, when: {mode: [full, minimal]}}
  - {id: inbound, file: sections/inbound.md, when: [{mode: full}, inboundContext]}
  - {id: time, file: sections/time.md, when: {mode: full}, whyBlank: no timezone or time}

budgets:
  - {id: subagent, under: {tokens: 8000}, when: {mode: minimal, subagent-skills: "off", subagent-files: "off"}}
  - {id: subagent-files, under: {tokens: 16000}, when: {mode: minimal, subagent-files: "on"}}
  - {id: worst-case, under: {tokens: 20000}}

reply:
  tags: ["[[reply_to_current]]", "[[reply_to:<id>]]"]
