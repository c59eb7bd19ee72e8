// Strings. Joining long ones makes a rope, so that building a string piece by piece takes linear time.
import { StringClass } from "./builtin/string";
import { throwRangeError } from "./errors";

const MAX_LENGTH = 536870888;
/** Shorter strings are copied, rather than joined or shared. */
const SHORT = 24;

export function checkTextLength(length: number): void {
  if (length > MAX_LENGTH) throwRangeError("Invalid string length");
}

/** Returns a string for the caller to fill in. Its units follow its header. */
export function newText(length: int): string {
  const header = __times(__wordsIn("Text"), 4);
  const text = __allocateUnits(header + length);
  text.$shape = __shapeOf(StringClass);
  text.$length = length;
  text.$data = __skipUnits(text, header);
  return __asText(text);
}

/** Returns the units of a string. */
export function flatten(text: string): Memory | undefined {
  if (text.$data === undefined) flattenRope(text);
  return text.$data;
}

// It fills from the end, so that the usual rope, which leans to the left, needs no stack.
function flattenRope(rope: string): void {
  __cold();
  const units = __allocateUnits(rope.$length);
  let end: int = rope.$length;
  let waiting: Memory | undefined;
  let node = rope;
  while (end > 0) {
    if (node.$data !== undefined) {
      end -= node.$length;
      __copyUnits(units, end, node.$data, 0, node.$length);
      if (waiting === undefined) break;
      node = __asText(__getWord(waiting, 0));
      waiting = __getWord(waiting, 1);
      continue;
    }
    const right = __asText(node.$right);
    if (right.$data !== undefined) {
      end -= right.$length;
      __copyUnits(units, end, right.$data, 0, right.$length);
      node = __asText(node.$left);
    } else {
      const link = __allocateWords(2);
      __setWord(link, 0, node.$left);
      __setWord(link, 1, waiting);
      waiting = link;
      node = right;
    }
  }
  rope.$data = units;
  rope.$left = rope.$right = undefined;
}

export function unitAt(text: string, index: int): int {
  return __getUnit(flatten(text), index);
}

/** The string must be flat. */
export function codePointIn(text: string, index: int): int {
  const first = __getUnit(text.$data, index);
  if ((first & 0xfc00) !== 0xd800 || index + 1 >= text.$length) return first;
  const second = __getUnit(text.$data, index + 1);
  return (second & 0xfc00) === 0xdc00 ? 0x10000 + (((first & 0x3ff) << 10) | (second & 0x3ff)) : first;
}

export function concat(a: string, b: string): string {
  if (a.$length === 0) return __asText(b);
  if (b.$length === 0) return __asText(a);
  const length = a.$length + b.$length;
  if (length < SHORT) {
    const text = newText(length);
    __copyUnits(text.$data, 0, a.$data, 0, a.$length);
    __copyUnits(text.$data, a.$length, b.$data, 0, b.$length);
    return text;
  }
  checkTextLength(length);
  const rope = __allocateWords(__wordsIn("Rope"));
  rope.$shape = a.$shape;
  rope.$length = length;
  rope.$left = a;
  rope.$right = b;
  return __asText(rope);
}

export function fromUnit(unit: int): string {
  __outOfLine();
  const singles = __static(256);
  if (unit < 256 && __getWord(singles, unit) !== undefined) return __asText(__getWord(singles, unit));
  const text = newText(1);
  __setUnit(text.$data, 0, unit);
  if (unit < 256) __setWord(singles, unit, text);
  return text;
}

export function fromCodePoint(c: int): string {
  return c > 0xffff ? fromUnit(0xd7c0 + (c >> 10)) + fromUnit(0xdc00 | (c & 0x3ff)) : fromUnit(c);
}

export function characterAt(text: string, index: int): string {
  __inline();
  return fromUnit(unitAt(text, index));
}

export function slice(text: string, from: int, to: int): string {
  __outOfLine();
  const length = to - from;
  if (length <= 0) return "";
  if (length === text.$length) return __asText(text);
  const units = flatten(text);
  if (length === 1) return fromUnit(__getUnit(units, from));
  if (length < SHORT) {
    const copy = newText(length);
    __copyUnits(copy.$data, 0, units, from, length);
    return copy;
  }
  const part = __allocateWords(__wordsIn("Text"));
  part.$shape = text.$shape;
  part.$length = length;
  part.$data = __skipUnits(units, from);
  return __asText(part);
}

/** Whether part stands in text at that position, where it must fit. */
export function matchesAt(text: string, part: string, at: int): boolean {
  const units = flatten(text);
  const wanted = flatten(part);
  for (let i = 0; i < part.$length; i++) {
    if (__getUnit(units, at + i) !== __getUnit(wanted, i)) return false;
  }
  return true;
}

export function sameText(a: string, b: string): boolean {
  __inline();
  return __same(a, b) || (a.$length === b.$length && sameUnits(a, b));
}

function sameUnits(a: string, b: string): boolean {
  __outOfLine();
  return matchesAt(a, b, 0);
}

export function indexOf(text: string, part: string, from: int): int {
  __outOfLine();
  if (part.$length === 0) return from;
  const units = flatten(text);
  const first = unitAt(part, 0);
  for (let i = from; i <= text.$length - part.$length; i++) {
    if (__getUnit(units, i) === first && matchesAt(text, part, i)) return i;
  }
  return -1;
}

export function compareTexts(a: string, b: string): int {
  const left = flatten(a);
  const right = flatten(b);
  for (let i = 0; i < a.$length && i < b.$length; i++) {
    const difference = __getUnit(left, i) - __getUnit(right, i);
    if (difference !== 0) return difference;
  }
  return a.$length - b.$length;
}

/** The compiler works out the same hash for its constants. */
export function hashOf(text: string): int {
  return text.$hash !== 0 ? text.$hash : computeHash(text);
}

function computeHash(text: string): int {
  __outOfLine();
  const units = flatten(text);
  let hash = 2166136261 | 0;
  for (let i = 0; i < text.$length; i++) hash = __imul(hash ^ __getUnit(units, i), 16777619);
  return (text.$hash = ((hash ^ (hash >>> 15)) & 0x3fffffff) | 0x40000000);
}

export function repeat(text: string, count: int): string {
  __outOfLine();
  if (count <= 0 || text.$length === 0) return "";
  checkTextLength(text.$length * count);
  const length = __times(text.$length, count);
  const result = newText(length);
  __copyUnits(result.$data, 0, flatten(text), 0, text.$length);
  for (let done: int = text.$length; done < length; done += done) {
    __copyUnits(result.$data, done, result.$data, 0, done < length - done ? done : length - done);
  }
  return result;
}

export function joinTexts(parts: string[], separator: string): string {
  __outOfLine();
  if (parts.length === 0) return "";
  let length = __times(separator.$length, parts.length - 1);
  for (const part of parts) length += part.$length;
  checkTextLength(length);
  const result = newText(length);
  let at = 0;
  for (let i = 0; i < parts.length; i++) {
    if (i > 0) {
      __copyUnits(result.$data, at, flatten(separator), 0, separator.$length);
      at += separator.$length;
    }
    const part = __asText(__item(parts, i));
    __copyUnits(result.$data, at, flatten(part), 0, part.$length);
    at += part.$length;
  }
  return result;
}

function isSpace(c: int): boolean {
  if (c < 0x80) return c === 0x20 || (c >= 9 && c <= 13);
  return (c >= 0x2000 && c <= 0x200a) || indexOf("\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff", fromUnit(c), 0) >= 0;
}

export function trim(text: string, start: boolean, end: boolean): string {
  __outOfLine();
  let from = 0;
  let to: int = text.$length;
  while (start && from < to && isSpace(unitAt(text, from))) from++;
  while (end && to > from && isSpace(unitAt(text, to - 1))) to--;
  return slice(text, from, to);
}
