# yaml-language-server: $schema=prompt.schema.json
version: 1

# The values that go into the prompt. A sample stands in for the real one.
params:
  userName: {sample: Mika, maxChars: 64, untrusted: true, changes: message}

# Settings. The first option of each is its default.
toggles:
  channel: {web: {}, sms: {}}

# The prompt, in order. Each file is a template.
sections:
  - {id: role, file: sections/role.md, required: true}
  - {id: sms, file: sections/sms.md, when: {channel: sms}}
  - {id: user, file: sections/user.md, when: userName}

budgets:
  - {id: all, under: {chars: 2000}}

forbidden: [TODO]
