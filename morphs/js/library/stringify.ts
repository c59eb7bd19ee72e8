// JSON.stringify.
import { hasBrand, ERROR } from "./brands";
import { clamp, toInteger } from "./convert";
import { throwTypeError } from "./errors";
import { defineProperty } from "./object";
import { getProperty, ownKeys } from "./property";
import { quote } from "./quote";
import { repeat } from "./text";

/** An object that is being written, and the key under which its parent has it. */
interface Level {
  object: Value;
  key: string | int;
  parent: Level | undefined;
  indent: string;
}

interface Style {
  replacer: Function | undefined;
  allowed: string[] | undefined;
  gap: string;
}

const CIRCULAR = "Converting circular structure to JSON";

function step(key: string | int): string {
  return typeof key === "number" ? `index ${key}` : key === "" ? "<anonymous>" : `property '${key}'`;
}

function throwCircular(last: Level, start: Level, key: string | int): never {
  __cold();
  let path = "";
  for (let level = last; level !== start; level = level.parent!) {
    if (level === last || level.parent === start || level.parent?.parent === start) {
      path = `\n    |     ${step(level.key)} -> object with constructor '${level.object.$shape.$name}'${path}`;
    } else if (level === last.parent) {
      path = `\n    |     ...${path}`;
    }
  }
  throwTypeError(`${CIRCULAR}\n    --> starting at object with constructor '${start.object.$shape.$name}'${path}\n    --- ${step(key)} closes the circle`);
}

function writeObject(object: Value, key: string | int, parent: Level | undefined, style: Style): string {
  for (let outer = parent; outer !== undefined; outer = outer.parent) {
    if (__same(outer.object, object)) throwCircular(parent!, outer, key);
  }
  const indent = parent?.indent ?? (style.gap === "" ? "" : "\n");
  const level: Level = { object, key, parent, indent: indent + style.gap };
  let text = "";
  if (__is(object, "array")) {
    for (let i = 0, length = object.length; i < length; i++) {
      text += `${i > 0 ? "," : ""}${level.indent}${writeValue(object[i], i, level, style) ?? "null"}`;
    }
    return text === "" ? "[]" : `[${text}${indent}]`;
  }
  for (const item of style.allowed ?? ownKeys(object)) {
    const name = __asText(item);
    const value = writeValue(getProperty(object, name), name, level, style);
    if (value !== undefined) text += `${text === "" ? "" : ","}${level.indent}${quote(name, '"', true)}:${style.gap === "" ? "" : " "}${value}`;
  }
  return text === "" ? "{}" : `{${text}${indent}}`;
}

/** The object in which a replacer or a reviver finds the whole value. */
export function rootOf(value: Value): Value {
  const root: Value = {};
  defineProperty(root, "", value, 0);
  return root;
}

function writeValue(given: Value, key: string | int, parent: Level | undefined, style: Style): string | undefined {
  const toJSON = __is(given, "reference") ? given.toJSON : undefined;
  const converted = typeof toJSON === "function" ? __call(toJSON, given, `${key}`) : given;
  const replacer = style.replacer;
  const value = replacer === undefined ? converted : __call(replacer, parent?.object ?? rootOf(given), `${key}`, converted);
  if (typeof value === "string") return quote(value, '"', true);
  if (typeof value === "number") return __abs(value) < Infinity ? `${value}` : "null";
  if (value === undefined || typeof value === "function") return undefined;
  return __is(value, "reference") ? writeObject(value, key, parent, style) : `${value}`;
}

export function stringify(value: Value, replacer: Value, space: Value): string | undefined {
  __outOfLine();
  let allowed: string[] | undefined;
  if (__is(replacer, "array")) {
    allowed = [];
    for (const key of replacer) {
      if ((typeof key === "string" || typeof key === "number") && !allowed.includes(`${key}`)) allowed.push(`${key}`);
    }
  }
  const gap = typeof space === "number" ? repeat(" ", clamp(toInteger(space), 10)) : typeof space === "string" ? space.slice(0, 10) : "";
  return writeValue(value, "", undefined, { replacer: typeof replacer === "function" ? replacer : undefined, allowed, gap });
}

/** For %j. */
export function stringifyForLog(value: Value): string {
  try {
    return `${stringify(value, undefined, undefined)}`;
  } catch (error: Value) {
    const message = hasBrand(error, ERROR) ? error.message : undefined;
    if (typeof message === "string" && message.startsWith(CIRCULAR)) return "[Circular]";
    throw error;
  }
}
