version: 1
params: {channel: {}, vip: {type: bool}}
toggles:
  channel: {sms: {channel: sms}, line: {channel: line}}
  vip: {"off": {vip: false}, "on": {vip: true}}
budgets: [{id: all, under: {chars: 200}}]
forbidden: [TODO]
