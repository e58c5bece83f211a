// @ts-check
// Makes a line of JSON of what the builder has returned.
const { createRequire } = require("node:module");

/** @param {any} result @returns {any} what has to be read before an SDK sends its request, if anything */
const streamOf = (result) => {
  if (result[Symbol.asyncIterator] || (result[Symbol.iterator] && typeof result.next === "function")) return result;
  // A Response has a body, and SDKs return their streams under the other names.
  const key = ["body", "fullStream", "stream"].find((name) => name in result);
  return key && result[key]?.[Symbol.asyncIterator] ? result[key] : undefined;
};

/** @param {any} stream */
const drain = async (stream) => {
  const parts = (stream[Symbol.asyncIterator] ?? stream[Symbol.iterator]).call(stream);
  while (!(await parts.next()).done);
};

/** @param {any} schema of zod, or of another library that follows Standard Schema @param {string} file @returns {unknown} */
const jsonSchemaOf = (schema, file) => {
  const require = createRequire(file);
  const standard = schema["~standard"];
  if (standard?.jsonSchema) {
    const options = { target: "draft-2020-12" };
    try {
      return standard.jsonSchema.output(options);
    } catch {
      return standard.jsonSchema.input(options); // the output of a transform has no schema
    }
  }
  if (schema._zod) return require("zod/v4/core").toJSONSchema(schema, { io: "input" });
  if (!schema._def) throw `the request holds a ${standard.vendor} schema; return its JSON Schema in its place`;
  try {
    return require("zod-to-json-schema").zodToJsonSchema(schema);
  } catch {
    throw "the request holds a schema of zod 3; install zod-to-json-schema, or return its JSON Schema in its place";
  }
};

/** @param {any} value @returns {boolean} a JSON Schema that zod has made has ~standard too, but is a plain object */
const isSchema = (value) =>
  Object(value) === value && Boolean(value._def?.typeName || value._zod || (value["~standard"] && !value.$schema));

/** @param {any} result @param {string} file the builder's @returns {Promise<string>} */
const encode = async (result, file) => {
  if (typeof result === "string") return JSON.stringify(result);
  if (typeof result !== "object" || result === null) throw `the function returned ${result}, which is no prompt`;
  const stream = streamOf(result);
  if (stream) await drain(stream);
  if (stream || result instanceof Response) {
    throw `the function returned ${result instanceof Response ? "a Response" : "a stream"}, which is no prompt`;
  }
  /** @this {any} @param {string} key @param {unknown} value is what toJSON has made of this[key] */
  function withSchemas(key, value) {
    return isSchema(this[key]) ? jsonSchemaOf(this[key], file) : value;
  }
  return JSON.stringify(result, withSchemas);
};

module.exports = { encode };
