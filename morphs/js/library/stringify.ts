// JSON.stringify.
import { hasBrand, ERROR } from "./brands";
import { clamp, toInteger } from "./convert";
import { throwTypeError } from "./errors";
import { defineProperty } from "./object";
import { getProperty, ownKeys } from "./property";
import { characterAt, codePointIn, flatten, fromUnit, indexOf, repeat, slice } from "./text";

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

function hex(n: int, width: int, digits: string): string {
  let text = "";
  for (let shift = (width - 1) << 2; shift >= 0; shift -= 4) text += characterAt(digits, (n >> shift) & 15);
  return text;
}

/** Puts text between marks, with the escapes of JSON or of console.log. */
export function quote(text: string, mark: string, isForJSON: boolean): string {
  __outOfLine();
  flatten(text);
  const end = codePointIn(mark, 0);
  let result = mark;
  let done = 0;
  for (let i = 0; i < text.length; i++) {
    const c = codePointIn(text, i);
    if (c > 0xffff) i++;
    const lone = c >= 0xd800 && c <= 0xdfff;
    if (c >= 0x20 && c !== end && c !== 0x5c && !lone && (isForJSON || c < 0x7f || c > 0x9f)) continue;
    const short = indexOf("\b\t\n\f\r", fromUnit(c), 0);
    let escape = short >= 0 ? characterAt("btnfr", short) : fromUnit(c);
    if (short < 0 && c !== end && c !== 0x5c) {
      escape = isForJSON || lone ? "u" + hex(c, 4, "0123456789abcdef") : "x" + hex(c, 2, "0123456789ABCDEF");
    }
    result += `${slice(text, done, i)}\\${escape}`;
    done = i + 1;
  }
  return result + slice(text, done, text.length) + mark;
}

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

function rootOf(value: Value): Value {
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
