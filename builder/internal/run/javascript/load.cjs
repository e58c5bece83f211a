// @ts-check
// Runs the project's bundle, and picks the function in it.
const { evaluated } = require("./notes.cjs");
const { importCode, metaOf, withPackages } = require("./modules.cjs");

/** @typedef {Record<string, any>} Params */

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

/** @param {{code: string, name: string, bundled: string[]}} setup */
const load = async ({ code, name, bundled }) => {
  /** @type {Record<string, object>} */
  const metas = {};
  /** @param {string} file */
  const meta = (file) => (metas[file] ??= metaOf(file, bundled));
  Object.assign(globalThis, { __promptscope_ran: evaluated, __promptscope_meta: meta });
  return pick(await importCode(await withPackages(code)), name);
};

module.exports = { load, isClass };
