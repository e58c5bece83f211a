// @ts-check
// The worker behind --builder for TypeScript and JavaScript. Its first line of input is the
// set-up, which has the project's code as one module. It is passed on the command line.
(async () => {
  /**
   * @typedef {{file: string, name: string, code: string, params: string[] | null, explore: boolean,
   *   parameters: Record<string, string[]>, required: Record<string, string[]>, classes: Record<string, string>}} Setup
   * @typedef {Record<string, any>} Params
   */
  const { createRequire, syncBuiltinESMExports } = await import("node:module");
  const { fileURLToPath, pathToFileURL } = await import("node:url");
  const { createInterface } = await import("node:readline");
  const { dirname, resolve } = await import("node:path");
  const { Socket } = await import("node:net");
  const { default: fs } = await import("node:fs");
  const write = process.stdout.write.bind(process.stdout);
  /** @param {string} line */
  const send = (line) => write(`\x1epromptscope\x1e${line}\n`);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A builder that also works as a script must not take itself for the main one.
  process.argv[1] = "promptscope-worker";

  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const first = await lines.next();
  if (first.done) return;
  /** @type {Setup} */
  const setup = JSON.parse(first.value);

  /** @type {Set<number>} */
  const evaluated = new Set();
  /** @type {Set<string>} */
  const files = new Set();
  /** @type {string[][]} */
  const absent = [];
  /** @type {string[][]} */
  const copied = [];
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
  /** @type {({write: string} | {connect: string})[]} */
  const attempts = [];
  /** Shows the arguments of a function to an observer, ahead of each call.
   * @param {any} owner @param {string} name @param {(...args: any[]) => unknown} observe */
  const spy = (owner, name, observe) => {
    const real = owner[name];
    if (!real) return;
    /** @this {unknown} @param {unknown[]} args */
    owner[name] = function (...args) {
      observe(...args);
      return real.apply(this, args);
    };
  };
  /** @param {string} name @param {(...args: any[]) => unknown} observe */
  const spyOnFiles = (name, observe) => {
    spy(fs, name, observe);
    spy(fs, `${name}Sync`, observe);
    spy(fs.promises, name, observe);
  };
  /** @param {unknown} path @returns {string} it is empty for a descriptor */
  const pathOf = (path) => (typeof path === "string" ? resolve(path) : path instanceof URL && path.protocol === "file:" ? fileURLToPath(path) : "");
  /** @param {unknown} path */
  const writes = (path) => pathOf(path) && attempts.push({ write: pathOf(path) });
  spyOnFiles("readFile", (path) => files.add(pathOf(path)));
  spyOnFiles("open", (path, flags) => typeof flags === "string" && /[wa+]/.test(flags) && writes(path));
  spyOnFiles("mkdir", (path) => fs.existsSync(path) || writes(path));
  spyOnFiles("rename", (from, to) => [from, to].forEach(writes));
  for (const name of ["writeFile", "appendFile", "truncate", "mkdtemp"]) spyOnFiles(name, writes);
  for (const name of ["rm", "rmdir", "unlink"]) spyOnFiles(name, (path) => fs.existsSync(path) && writes(path));
  for (const name of ["copyFile", "cp", "link", "symlink"]) spyOnFiles(name, (_, to) => writes(to));
  spy(Socket.prototype, "connect", (...args) => {
    const [to, host] = args.flat();
    const address = typeof to === "object" ? to : typeof to === "number" ? { port: to, host } : { path: to };
    attempts.push({ connect: address.path || `${typeof address.host === "string" ? address.host : "localhost"}:${address.port}` });
  });
  syncBuiltinESMExports();

  /** @param {unknown} f */
  const isClass = (f) => typeof f === "function" && /^class\b/.test(Function.prototype.toString.call(f));

  /** @param {Params} module @returns {[Params, string]} the exports, and the name of the builder */
  const pick = (module) => {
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
    const name = setup.name || (offered.includes("default") ? "default" : offered.length === 1 ? offered[0] : "");
    const [owner, method] = name.split(".");
    const found = exported[owner];
    if (found != null && (method ? method in Object(found) || method in Object(found.prototype) : !isClass(found))) return [exported, name];
    const cause = name ? `it exports no function ${name}` : "name the function to call, as FILE#NAME";
    throw `${cause}; its functions are: ${[...functions, ...others.filter((other) => other.includes(".") || !functions.length)].join(", ") || "none"}`;
  };

  /** Gives a value the classes that its types ask for and a method for each key such as "name()", and has it note the keys that it lacks.
   * @param {any} value @param {string[]} path @param {boolean} watch @returns {any} */
  const prepare = (value, path, watch) => {
    const declared = setup.classes[path[path.length - 1]];
    if (declared === "Date" && typeof value === "string" && !Number.isNaN(Date.parse(value))) return new Date(value);
    if (typeof value !== "object" || value === null) return value;
    for (const key of Object.keys(value)) {
      const inner = (value[key] = prepare(value[key], [...path, key], watch));
      if (key.endsWith("()")) Object.defineProperty(value, key.slice(0, -2), { value: () => inner, configurable: true });
    }
    if (Array.isArray(value)) {
      if (declared === "Set") return new Set(value);
      return declared === "Set or Array" ? Object.defineProperties(value, { has: { value: value.includes }, size: { value: value.length } }) : value;
    }
    if (declared === "Map") return new Map(Object.entries(value));
    if (!watch) return value;
    /** @param {object} target @param {string | symbol} key */
    const note = (target, key) => typeof key === "string" && !(key in target) && !/^(then|toJSON|\W.*|_.*)$/.test(key) && absent.push([...path, key]);
    return new Proxy(value, {
      get: (target, key) => (note(target, key), target[key]),
      has: (target, key) => (note(target, key), key in target),
      ownKeys: (target) => (copied.push(path), Reflect.ownKeys(target)),
    });
  };

  /** @param {Params} exported @param {string} name @param {Params} given @param {boolean} watch */
  const build = async (exported, name, given, watch) => {
    const keys = Object.keys(given); // ahead of the proxy, which would take this for a copy
    const params = prepare(given, [], watch);
    const [owner, method] = name.split(".");
    const known = new Set([...(setup.params ?? []), ...keys]);
    const isInstance = method && isClass(exported[owner]) && method in exported[owner].prototype;
    const declared = (isInstance ? [`${owner}.constructor`, name] : [name]).map((key) => setup.parameters[key] ?? []);
    const byName = declared.map((names) => (method ? names.some((one) => known.has(one)) : names.length > 1 && known.has(names[0])));
    /** @param {number} i */
    const argumentsOf = (i) => (byName[i] ? declared[i].map((one) => (one ? params[one] : params)) : [params]);
    const open = declared.some((names, i) => (byName[i] ? names.includes("") : names.length > 0)) || !byName.includes(true);
    const extra = keys.find((key) => !declared.flat().includes(key));
    const lacking = (isInstance ? [`${owner}.constructor`, name] : [name]).flatMap((key, i) => (byName[i] && setup.required[key]) || []).find((one) => !known.has(one));
    const fault = extra && !open ? `it takes no param ${extra}` : lacking && `it needs the param ${lacking}`;
    if (fault) throw `${fault}; its signature is ${name}${declared.map((names) => `(${names.map((one) => one || "{…}").join(", ")})`).join("")}`;
    const self = isInstance ? new exported[owner](...argumentsOf(0)) : method ? exported[owner] : exported;
    const member = self[method || owner];
    return typeof member === "function" ? member.apply(self, argumentsOf(declared.length - 1)) : member;
  };

  /** @param {any} error */
  const fail = (error) => {
    const frames = String(error?.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line) && !/node:|\[eval|node_modules/.test(line));
    const said = error instanceof Error ? String(error) : typeof error === "string" ? error : JSON.stringify(error);
    return JSON.stringify({ error: [said ?? "it threw undefined", ...frames].join("\n").replace(/data:text\/javascript[^\s'")]*/g, setup.file) });
  };

  let exported, name, broken, firstAnswer, firstCount = 0;
  try {
    const url = process.versions.bun ? URL.createObjectURL(new Blob([setup.code], { type: "text/javascript" })) : `data:text/javascript;base64,${Buffer.from(setup.code).toString("base64")}`;
    [exported, name] = pick(await import(url));
  } catch (error) {
    broken = fail(error);
  }
  const atLoad = attempts.splice(0);
  for await (const line of { [Symbol.asyncIterator]: () => lines }) {
    let answer = broken ?? "";
    for (const watch of exported && name ? [setup.explore, false] : []) {
      try {
        const result = await build(exported ?? {}, name ?? "", JSON.parse(line), watch);
        if (typeof result !== "string" && (typeof result !== "object" || result === null)) throw `the function returned ${result}, which is no prompt`;
        answer = JSON.stringify(result);
      } catch (error) {
        answer = fail(error);
        if (watch && answer.includes("DataCloneError")) continue; // a proxy cannot be cloned
      }
      break;
    }
    const repeats = answer === firstAnswer && evaluated.size < firstCount;
    const entry = firstAnswer === undefined ? name : undefined;
    const takers = entry && setup.explore ? [`${entry.split(".")[0]}.constructor`, entry].map((key) => setup.parameters[key] ?? []) : [];
    const signature = entry && takers.filter((names) => names.length > 1 || entry.includes(".")).flat().map((one) => ({ name: one }));
    if (firstAnswer === undefined) [firstAnswer, firstCount] = [answer, evaluated.size];
    const tried = broken ? { attempts: atLoad } : { attempts: attempts.splice(0), attemptsAtLoad: atLoad };
    send(`notes ${JSON.stringify({ ...tried, entry, signature: signature || undefined, repeats, absent, copied, files: [...files], evaluated: [...evaluated].join(" ") })}\n\x1epromptscope\x1e${answer}`);
    evaluated.clear();
    files.clear();
    absent.length = copied.length = 0;
  }
  write("", () => process.exit(0)); // the builder's timers must not keep it alive
})();
