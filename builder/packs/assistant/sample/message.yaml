Body: What is on the calendar today?
ChatType: direct
OriginatingTo: chat-1001
MessageSid: "5001"
SenderId: U4af4980629
