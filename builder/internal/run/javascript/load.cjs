// @ts-check
// Runs the project's bundle, and picks the function in it.
const { createRequire } = require("node:module");
const { dirname } = require("node:path");
const { pathToFileURL } = require("node:url");
const { evaluated } = require("./notes.cjs");

/** @typedef {Record<string, any>} Params */

/** @type {Record<string, object>} */
const metas = {};
/** @param {string} filename */
const metaOf = (filename) => {
  const url = pathToFileURL(filename).href;
  const require = createRequire(filename);
  /** @param {string} name */
  const locate = (name) => (/^[./]/.test(name) ? new URL(name, url) : pathToFileURL(require.resolve(name))).href;
  return { url, filename, path: filename, dirname: dirname(filename), dir: dirname(filename), env: process.env, main: false, resolve: locate, require };
};
Object.assign(globalThis, { __promptscope_ran: evaluated, __promptscope_meta: (/** @type {string} */ file) => (metas[file] ??= metaOf(file)) });

/** @param {unknown} f */
const isClass = (f) => typeof f === "function" && /^class\b/.test(Function.prototype.toString.call(f));

/** @param {Params} module @param {string} wanted @returns {[Params, string]} the exports, and the name of the builder */
const pick = (module, wanted) => {
  // CommonJS arrives whole as the default export.
  const inner = module.default;
  const isWrapped = inner && !Array.isArray(inner) && (typeof inner === "object" || inner.__esModule);
  const exported = { ...(typeof inner === "function" ? inner : {}), ...module, ...(isWrapped ? { default: undefined, ...inner } : {}) };
  const open = Object.keys(exported).filter((key) => !key.startsWith("_"));
  const functions = open.filter((key) => typeof exported[key] === "function" && !isClass(exported[key]));
  const others = open.flatMap((key) => {
    if (typeof exported[key] === "string") return [key];
    if (!isClass(exported[key])) return [];
    const methods = [exported[key], exported[key].prototype].flatMap(Object.getOwnPropertyNames);
    return methods.filter((method) => !/^(_|(constructor|length|name|prototype)$)/.test(method)).map((method) => `${key}.${method}`);
  });
  const offered = functions.length ? functions : others;
  const name = wanted || (offered.includes("default") ? "default" : offered.length === 1 ? offered[0] : "");
  const [owner, method] = name.split(".");
  const found = exported[owner];
  if (found != null && (method ? method in Object(found) || method in Object(found.prototype) : !isClass(found))) return [exported, name];
  const cause = name ? `it exports no function ${name}` : "name the function to call, as FILE#NAME";
  throw `${cause}; its functions are: ${[...functions, ...others.filter((other) => other.includes(".") || !functions.length)].join(", ") || "none"}`;
};

/** @param {string} code @param {string} wanted */
const load = async (code, wanted) => {
  const url = process.versions.bun
    ? URL.createObjectURL(new Blob([code], { type: "text/javascript" }))
    : `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`;
  return pick(await import(url), wanted);
};

module.exports = { load, isClass };
