// @ts-check
// Calls the builder with params that came as JSON.
const { isClass } = require("./load.cjs");
const { absent, copied } = require("./notes.cjs");

/**
 * @typedef {{file: string, name: string, code: string, bundled: string[], params: string[] | null, explore: boolean,
 *   signatures: Record<string, Signature | undefined>, classes: Record<string, string>}} Setup
 * @typedef {{names: string[] | null, required: string[] | null, takesOneValue: boolean}} Signature
 * @typedef {Record<string, any>} Params
 */

/** @type {WeakMap<Setup, Set<string>>} */
const lookedUp = new WeakMap();
/** @param {Setup} setup @param {string} name @returns {boolean} whether the code calls name.get(key) */
const isLookedUp = (setup, name) => {
  if (!lookedUp.has(setup)) lookedUp.set(setup, new Set(setup.code.match(/\b[\w$]+(?=\??\.get\((?!\)))/g)));
  return Boolean(lookedUp.get(setup)?.has(name));
};

/** Gives a map the methods that find a value by its key, and has them note the keys that it lacks.
 * @param {object} owner @param {Map<unknown, unknown>} entries @param {string[] | null} path is null if it is not watched */
const withLookup = (owner, entries, path) => {
  /** @param {unknown} key */
  const has = (key) => {
    const found = Map.prototype.has.call(entries, key);
    if (!found && path && typeof key === "string") absent.push([...path, key]);
    return found;
  };
  /** @param {unknown} key */
  const get = (key) => (has(key) ? Map.prototype.get.call(entries, key) : undefined);
  for (const [name, value] of Object.entries({ has, get })) {
    if (!Object.hasOwn(owner, name)) Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  }
  return owner;
};

/** @param {unknown} f @returns {boolean} whether its first parameter has a default that an empty map would spoil */
const hasOwnDefault = (f) =>
  typeof f === "function" && /^[^(=]*\([\w$]+ = (?!\{\})/.test(Function.prototype.toString.call(f));

/** @param {Setup} setup @param {Params} exported @param {string} name @returns {boolean} whether its lone parameter is one param, and not all */
const takesOneByName = (setup, exported, name) => Boolean(setup.signatures[name]?.takesOneValue) || hasOwnDefault(exported[name]);

/** Gives a value the classes that its types ask for and a method for each key such as "name()", and has it note the keys that it lacks.
 * @param {Setup} setup @param {any} value @param {string[]} path @param {boolean} watch @returns {any} */
const prepare = (setup, value, path, watch) => {
  const declared = setup.classes[path[path.length - 1]];
  if (declared === "Date" && typeof value === "string" && !Number.isNaN(Date.parse(value))) return new Date(value);
  if (typeof value !== "object" || value === null) return value;
  for (const key of Object.keys(value)) {
    const inner = (value[key] = prepare(setup, value[key], [...path, key], watch));
    if (key.endsWith("()")) Object.defineProperty(value, key.slice(0, -2), { value: () => inner, configurable: true });
  }
  if (Array.isArray(value)) {
    if (declared === "Set") return new Set(value);
    return declared === "Set or Array" ? Object.defineProperties(value, { has: { value: value.includes }, size: { value: value.length } }) : value;
  }
  if (declared === "Map" || isLookedUp(setup, path[path.length - 1])) {
    const entries = new Map(Object.entries(value));
    withLookup(declared === "Map" ? entries : value, entries, watch ? path : null);
    if (declared === "Map") return entries;
  }
  if (!watch) return value;
  /** @param {object} target @param {string | symbol} key */
  const note = (target, key) => typeof key === "string" && !(key in target) && !/^(then|toJSON|\W.*|_.*)$/.test(key) && absent.push([...path, key]);
  return new Proxy(value, {
    get: (target, key) => (note(target, key), target[key]),
    has: (target, key) => (note(target, key), key in target),
    ownKeys: (target) => (copied.push(path), Reflect.ownKeys(target)),
  });
};

/** @param {Setup} setup @param {Params} exported @param {string} name @param {Params} given @param {boolean} watch */
const build = async (setup, exported, name, given, watch) => {
  const keys = Object.keys(given); // ahead of the proxy, which would take this for a copy
  const params = prepare(setup, given, [], watch);
  const [owner, method] = name.split(".");
  const known = new Set([...(setup.params ?? []), ...keys]);
  const isInstance = method && isClass(exported[owner]) && method in exported[owner].prototype;
  const signatures = (isInstance ? [`${owner}.constructor`, name] : [name]).map((key) => setup.signatures[key]);
  const declared = signatures.map((signature) => signature?.names ?? []);
  const takesOne = !method && takesOneByName(setup, exported, name);
  /** @param {string[]} names */
  const isByName = (names) => (takesOne && known.size === 0) || ((takesOne || names.length > 1) && known.has(names[0]));
  const byName = declared.map((names) => (method ? names.some((one) => known.has(one)) : isByName(names)));
  /** @param {number} i */
  const argumentsOf = (i) => (byName[i] ? declared[i].map((one) => (one ? params[one] : params)) : [params]);
  const open = declared.some((names, i) => (byName[i] ? names.includes("") : names.length > 0)) || !byName.includes(true);
  const extra = keys.find((key) => !declared.flat().includes(key));
  const lacking = signatures.flatMap((signature, i) => (byName[i] && signature?.required) || []).find((one) => !known.has(one));
  const fault = extra && !open ? `it takes no param ${extra}` : lacking && `it needs the param ${lacking}`;
  if (fault) throw `${fault}; its signature is ${name}${declared.map((names) => `(${names.map((one) => one || "{…}").join(", ")})`).join("")}`;
  const self = isInstance ? new exported[owner](...argumentsOf(0)) : method ? exported[owner] : exported;
  const member = self[method || owner];
  return typeof member === "function" ? member.apply(self, argumentsOf(declared.length - 1)) : member;
};

module.exports = { build, takesOneByName };
