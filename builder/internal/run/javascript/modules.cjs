// @ts-check
// Has the runtime find what the bundle leaves out, as it would from each of the project's files.
const { readFileSync, statSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { files } = require("./notes.cjs");

/** @param {string} code @returns {Promise<any>} */
const importCode = (code) =>
  import(
    process.versions.bun
      ? URL.createObjectURL(new Blob([code], { type: "text/javascript" }))
      : `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`
  );

/** Only a module has import.meta.resolve, so withPackages sets it.
 * @type {(name: string, from: string) => string} */
let resolveFrom;

/** @param {string} name @param {string} file @returns {string} the URL that an import in the file leads to */
const resolve = (name, file) => {
  if (/^\.{0,2}\//.test(name)) return new URL(name, pathToFileURL(file)).href;
  return resolveFrom(name, process.versions.bun ? file : pathToFileURL(file).href);
};

/** @param {string} url @returns {string} it is empty unless there is such a file */
const fileAt = (url) => {
  const path = url.startsWith("file:") ? fileURLToPath(url) : "";
  return path && statSync(path, { throwIfNoEntry: false })?.isFile() ? path : "";
};

/** @param {string} guess is esbuild's: a URL for an import, a path for a require @param {string} name @param {string} file */
const locate = (guess, name, file) => {
  try {
    if (!guess.startsWith("file:")) return createRequire(file).resolve(name);
    const url = resolve(name, file);
    files.add(fileAt(url));
    return fileAt(url) ? url : guess;
  } catch {
    return guess; // a compiler finds more, such as a file without its extension
  }
};

/** @param {string} code @returns {Promise<string>} the bundle, with the runtime's answer in place of each question in it */
const withPackages = async (code) => {
  resolveFrom = (await importCode("export default (name, from) => import.meta.resolve(name, from)")).default;
  return code.replace(/"promptscope-locate:([\w-]+)"/g, (_, question) => {
    const [guess, name, file] = JSON.parse(Buffer.from(question, "base64url").toString());
    return JSON.stringify(locate(guess, name, file));
  });
};

/** @param {string} file @param {Set<string>} found @returns {Set<string>} the project's files that loading it brings in */
const broughtBy = (file, found = new Set()) => {
  if (!file || found.has(file) || file.includes("node_modules")) return found;
  found.add(file);
  for (const [, name] of readFileSync(file, "utf8").matchAll(/(?:from|import|require\()\s*["'](\.\.?\/[^"'\n]+)/g)) {
    broughtBy(fileAt(resolve(name, file)), found);
  }
  return found;
};

/** @param {string} filename @param {string[]} bundled @returns {object} its import.meta, require and import() */
const metaOf = (filename, bundled) => ({
  url: pathToFileURL(filename).href,
  filename,
  path: filename,
  dirname: dirname(filename),
  dir: dirname(filename),
  env: process.env,
  main: false,
  require: createRequire(filename),
  resolve: (/** @type {string} */ name) => resolve(name, filename),
  import: async (/** @type {unknown} */ name, /** @type {ImportCallOptions} */ options) => {
    const url = resolve(String(name), filename);
    const brought = [...broughtBy(fileAt(url))];
    brought.forEach((file) => files.add(file));
    // A second copy of a module would not see the first one's state.
    const twice = brought.find((file) => bundled.includes(file) && !file.endsWith(".json"));
    if (twice) {
      process.stderr.write(`${filename} imports a computed path, which would load ${twice} a second time; `);
      process.stderr.write("write the path's start in the call, as in import(`./parts/${name}.js`), or use --worker\n");
      process.exit(1); // the builder might catch an error, and go on without the text
    }
    return import(url, options);
  },
});

module.exports = { importCode, metaOf, withPackages };
