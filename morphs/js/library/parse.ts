// JSON.parse, with V8's messages.
import { makeError, SyntaxErrorClass } from "./builtin/error";
import { digitValue, peek, readDecimal, readDigits, skipDigits } from "./digits";
import { defineProperty } from "./object";
import { characterAt, fromUnit, indexOf, slice, unitAt } from "./text";

const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const BACKSLASH = 0x5c;
const CLOSE_LIST = 0x5d;
const CLOSE_OBJECT = 0x7d;
const END = -1;
/** How much a message quotes on each side of a mistake. */
const CONTEXT = 10;

// No code of the program runs while a text is being parsed.
let text = "";
let at = 0;

function throwSyntaxError(message: string): never {
  __cold();
  throw makeError(__shapeOf(SyntaxErrorClass), "SyntaxError", message);
}

function fail(problem: string): never {
  __cold();
  throwSyntaxError(`${problem} in JSON at position ${at}`);
}

function unexpected(): never {
  __cold();
  const c = peek(text, at);
  if (c === END) throwSyntaxError("Unexpected end of JSON input");
  if (c === QUOTE) fail("Unexpected string");
  if (c === MINUS || digitValue(c) < 10) fail("Unexpected number");
  if (text === "undefined" || text === "NaN" || text === "Infinity" || text === "[object Object]") {
    throwSyntaxError(`"${text}" is not valid JSON`);
  }
  const long = text.length > 2 * CONTEXT;
  const before = long && at >= CONTEXT;
  const after = long && at < text.length - CONTEXT;
  const quoted = slice(text, before ? at - CONTEXT : 0, after ? at + CONTEXT : text.length);
  throwSyntaxError(`Unexpected token '${fromUnit(c)}', ${before ? "..." : ""}"${quoted}"${after ? "..." : ""} is not valid JSON`);
}

/** Skips white space, and returns what comes next. */
function next(): int {
  for (; ; at++) {
    const c = peek(text, at);
    if (c !== 0x20 && c !== 0x0a && c !== 0x0d && c !== 0x09) return c;
  }
}

function takes(c: int): boolean {
  if (next() !== c) return false;
  at++;
  return true;
}

function word(spelling: string): void {
  for (let i = 0; i < spelling.length; i++, at++) if (peek(text, at) !== unitAt(spelling, i)) unexpected();
}

function digits(problem: string): void {
  const end = skipDigits(text, at, 10);
  if (end === at) fail(problem);
  at = end;
}

function number(): number {
  const start = at;
  if (peek(text, at) === MINUS) at++;
  if (peek(text, at) !== 0x30) digits("No number after minus sign");
  else if (digitValue(peek(text, ++at)) < 10) unexpected();
  if (peek(text, at) === 0x2e) {
    at++;
    digits("Unterminated fractional number");
  }
  if ((peek(text, at) | 0x20) === 0x65) {
    if (peek(text, ++at) === 0x2b || peek(text, at) === MINUS) at++;
    digits("Exponent part is missing a number");
  }
  return readDecimal(text, start, at);
}

function escape(): string {
  if (++at === text.length) unexpected();
  if (unitAt(text, at) !== 0x75) {
    const known = indexOf('"\\/bfnrt', characterAt(text, at), 0);
    if (known < 0) fail("Bad escaped character");
    at++;
    return characterAt('"\\/\b\f\n\r\t', known);
  }
  const start = ++at;
  for (; at < start + 4; at++) if (digitValue(peek(text, at)) >= 16) fail("Bad Unicode escape");
  return fromUnit(__int(readDigits(text, start, at, 16)));
}

function string(): string {
  let result = "";
  for (let start = ++at; ; ) {
    const c = peek(text, at);
    if (c === QUOTE) return result + slice(text, start, at++);
    if (c < 0x20) fail(c === END ? "Unterminated string" : "Bad control character in string literal");
    if (c === BACKSLASH) {
      result += slice(text, start, at) + escape();
      start = at;
    } else {
      at++;
    }
  }
}

function list(): Value[] {
  const items: Value[] = [];
  if (takes(CLOSE_LIST)) return items;
  do __append(items, value());
  while (takes(COMMA));
  return takes(CLOSE_LIST) ? items : fail("Expected ',' or ']' after array element");
}

function object(): Value {
  const result: Value = {};
  if (takes(CLOSE_OBJECT)) return result;
  let first = true;
  do {
    if (next() !== QUOTE) fail(first ? "Expected property name or '}'" : "Expected double-quoted property name");
    const key = string();
    if (!takes(0x3a)) return first ? fail("Expected ':' after property name") : unexpected();
    defineProperty(result, key, value(), 0);
    first = false;
  } while (takes(COMMA));
  return takes(CLOSE_OBJECT) ? result : fail("Expected ',' or '}' after property value");
}

function value(): Value {
  const c = next();
  if (c === QUOTE) return string();
  if (c === MINUS || digitValue(c) < 10) return number();
  if (takes(0x5b)) return list();
  if (takes(0x7b)) return object();
  word(c === 0x74 ? "true" : c === 0x66 ? "false" : "null");
  return c === 0x6e ? null : c === 0x74;
}

export function parse(source: string): Value {
  text = source;
  at = 0;
  const result = value();
  if (next() !== END) throwSyntaxError(`Unexpected non-whitespace character after JSON at position ${at}`);
  text = "";
  return result;
}
