// The worker behind --builder for TypeScript and JavaScript. It is passed to the
// runtime on the command line, so keep it short.
(async () => {
  const { createRequire, registerHooks } = await import("node:module");
  const { fileURLToPath, pathToFileURL } = await import("node:url");
  const { createInterface } = await import("node:readline");
  const { PROMPTSCOPE_FILE: file, PROMPTSCOPE_NAME: name, PROMPTSCOPE_PLAIN_NODE: plainNode } = process.env;
  const load = createRequire(file);

  const write = process.stdout.write.bind(process.stdout);
  const send = (line) => write(`\x1epromptscope\x1e${line}\n`);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A builder that also works as a script must not take itself for the main one.
  process.argv[1] = "promptscope-worker";

  // Node alone does not know that "./a.js" may stand for "./a.ts".
  if (plainNode && registerHooks) {
    registerHooks({
      resolve(specifier, context, next) {
        try {
          return next(specifier, context);
        } catch (error) {
          for (const typed of [specifier.replace(/js$/, "ts"), `${specifier}.ts`, `${specifier}/index.ts`]) {
            try {
              return next(typed, context);
            } catch {}
          }
          throw error;
        }
      },
    });
  }

  // The module cache lists CommonJS files; only the debugger lists ES modules too.
  const seen = new Set();
  let unsent = [];
  const note = (place) => {
    if (seen.has(place)) return;
    seen.add(place);
    if (!/^node:|^data:|^$|[\\/]node_modules[\\/]/.test(place)) unsent.push(place.startsWith("file:") ? fileURLToPath(place) : place);
  };
  const watchScripts = () => {
    if (process.versions.bun || !process.features.inspector) return;
    const session = new (load("node:inspector").Session)();
    session.connect();
    session.on("Debugger.scriptParsed", (event) => note(event.params.url));
    session.post("Debugger.enable");
    session.post("Debugger.setSkipAllPauses", { skip: true });
  };
  const sendImports = (all) => {
    if (all) Object.keys(load.cache).forEach(note);
    if (unsent.length) send(`imports ${JSON.stringify(unsent)}`);
    unsent = [];
  };

  const pick = (module) => {
    // CommonJS, and TypeScript compiled to it, arrive whole as the default export.
    const inner = module.default;
    const isWrapped = inner && (typeof inner === "object" || inner.__esModule);
    const exported = { ...(typeof inner === "function" ? inner : {}), ...module, ...(isWrapped ? { default: undefined, ...inner } : {}) };
    const isClass = (f) => /^class\b/.test(Function.prototype.toString.call(f));
    const names = Object.keys(exported).filter((key) => typeof exported[key] === "function" && key !== "module.exports" && !isClass(exported[key]));
    const open = names.filter((key) => !key.startsWith("_"));
    const chosen = name || (names.includes("default") ? "default" : open.length === 1 && open[0]);
    if (names.includes(chosen)) return exported[chosen].bind(isWrapped ? inner : undefined);
    const cause = name ? `it exports no function ${name}` : "name the function to call, as FILE#NAME";
    throw `${cause}; its functions are: ${open.join(", ") || "none"}`;
  };

  const describe = (error) => (error instanceof Error ? String(error) : typeof error === "string" ? error : JSON.stringify(error));
  const fail = (error) => {
    const frames = String(error?.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line) && !/node:|\[eval|node_modules/.test(line));
    return JSON.stringify({ error: [describe(error) ?? "it threw undefined", ...frames].join("\n") });
  };

  let build, broken;
  note(file);
  try {
    build = pick(await import(pathToFileURL(file).href));
  } catch (error) {
    broken = fail(error);
  }
  watchScripts();

  let answers = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    let answer = broken;
    try {
      if (build) {
        const result = await build(JSON.parse(line));
        if (typeof result !== "string" && (typeof result !== "object" || result === null)) throw `the function returned ${result}, which is no prompt`;
        answer = JSON.stringify(result);
      }
    } catch (error) {
      answer = fail(error);
    }
    sendImports(answers++ === 0);
    send(answer);
  }
  write("", () => process.exit(0)); // the builder's timers must not keep it alive
})();
