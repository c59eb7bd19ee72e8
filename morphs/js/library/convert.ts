// Coercions, and the operators on values of any type.
import { numberToText, textToNumber } from "./digits";
import { throwTypeError } from "./errors";
import { compareTexts, sameText } from "./text";

export function typeOf(value: Value): string {
  if (typeof value === "undefined") return "undefined";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number") return "number";
  if (typeof value === "string") return "string";
  return typeof value === "function" ? "function" : "object";
}

export function isTruthy(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return !!value;
  return typeof value === "string" ? value.length > 0 : value != null;
}

function objectToPrimitive(object: Value, preferText: boolean): Value {
  __outOfLine();
  for (let turn = 0; turn < 2; turn++) {
    const method = preferText === (turn === 0) ? object.toString : object.valueOf;
    if (typeof method !== "function") continue;
    const result = __call(method, object);
    if (!__is(result, "reference")) return result;
  }
  return throwTypeError("Cannot convert object to primitive value");
}

function toPrimitive(value: Value): Value {
  return __is(value, "reference") ? objectToPrimitive(value, false) : value;
}

export function toNumber(value: Value): number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return textToNumber(value);
  if (typeof value === "boolean") return value ? 1 : 0;
  if (value == null) return value === null ? 0 : NaN;
  return toNumber(objectToPrimitive(value, false));
}

export function toNumberSeldom(value: Value): number {
  __cold();
  return toNumber(value);
}

export function toText(value: Value): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToText(value);
  if (typeof value === "boolean") return value ? "true" : "false";
  if (value == null) return value === null ? "null" : "undefined";
  return toText(objectToPrimitive(value, true));
}

/** What + joins to a string. */
export function addendText(value: Value): string {
  return `${toPrimitive(value)}`;
}

/** Drops the fraction, gives 0 for NaN, and brings what is beyond any length nearer. */
export function toInteger(value: Value): int {
  __specialize();
  if (__isInt(value)) return value;
  const x = +value;
  return __int(x > 1e15 ? 1e15 : x < -1e15 ? -1e15 : x);
}

export function clamp(n: int, length: int): int {
  return n < 0 ? 0 : n > length ? length : n;
}

/** A position that counts from the end if it is negative. */
export function relative(value: Value, length: int, otherwise: int): int {
  __specialize();
  if (value === undefined) return otherwise;
  const n = toInteger(value);
  return clamp(n < 0 ? n + length : n, length);
}

export function lowBitsOfHuge(x: number): int {
  __cold();
  return __int(__fmod(x, 4294967296));
}

export function add(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left * 1 + right; // as doubles
  const a = toPrimitive(left);
  const b = toPrimitive(right);
  return typeof a === "string" || typeof b === "string" ? `${a}${b}` : toNumber(a) * 1 + toNumber(b);
}

export function remainder(a: number, b: number): number {
  __inline();
  if (a > 0 && b >= 1 && a < 9e18 && b < 9e18 && __int(a) === a && __int(b) === b) return __remainder(__int(a), __int(b)) * 1;
  return __fmod(a, b);
}

/** Returns a number that compares with 0 as left does with right. */
export function compare(left: Value, right: Value): number {
  const a = toPrimitive(left);
  const b = toPrimitive(right);
  if (typeof a === "string" && typeof b === "string") return compareTexts(a, b);
  const x = toNumber(a);
  const y = toNumber(b);
  return x === y ? 0 : x - y;
}

export function strictEquals(a: Value, b: Value): boolean {
  if (typeof a === "number") return typeof b === "number" && a === b;
  return __same(a, b) || (typeof a === "string" && typeof b === "string" && sameText(a, b));
}

export function looseEquals(a: Value, b: Value): boolean {
  if (a == null || b == null) return a == null && b == null;
  if (__is(a, "reference")) return __is(b, "reference") ? __same(a, b) : looseEquals(toPrimitive(a), b);
  if (__is(b, "reference")) return looseEquals(a, toPrimitive(b));
  return typeof a === "string" && typeof b === "string" ? sameText(a, b) : toNumber(a) === toNumber(b);
}

export function sameValueZero(a: Value, b: Value): boolean {
  __specialize();
  return a === b || (typeof a === "number" && typeof b === "number" && a !== a && b !== b);
}

export function isNegativeZero(x: number): boolean {
  return x === 0 && __highBits(x) < 0;
}

export function sameValue(a: Value, b: Value): boolean {
  __specialize();
  return sameValueZero(a, b) && (typeof a !== "number" || isNegativeZero(a) === isNegativeZero(__asNumber(b)));
}
