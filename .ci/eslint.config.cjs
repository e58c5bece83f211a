const js = require("@eslint/js");

const node = Object.fromEntries(["process", "Buffer", "URL", "Blob", "Response", "require", "module"].map((name) => [name, "readonly"]));
module.exports = [{ ...js.configs.recommended, files: ["**/*.cjs"], languageOptions: { globals: node } }];
