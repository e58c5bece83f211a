# yaml-language-server: $schema=../prompt.schema.json
# For a prompt that has nothing to do with our host: no budgets and no forbidden strings.
version: 1
rules:
  directive: "off" # it knows the tags of our host
