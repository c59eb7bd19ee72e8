import { toInteger } from "../convert";
import {
  exact, exponential, inRadix, numberToText, peek, plain, readDecimal, readDigits, readFloat, rounded, shortest, skipDigits, skipSign,
  type Decimal,
} from "../digits";
import { throwRangeError, throwTypeError } from "../errors";
import { repeat, slice, trim } from "../text";

export function refuseWrapper(newTarget: Value, name: string): void {
  __specialize();
  if (newTarget !== undefined) throwTypeError(`new ${name} is not supported`);
}

export function isNaN(value: Value): boolean {
  __specialize();
  const x = +value;
  return x !== x;
}

export function isFinite(value: Value): boolean {
  __specialize();
  return __abs(+value) < Infinity;
}

export function parseFloat(value: Value): number {
  return readFloat(trim(`${value}`, true, false), false);
}

export function parseInt(value: Value, base: Value): number {
  const text = trim(`${value}`, true, false);
  let radix = base | 0;
  let from = skipSign(text, 0);
  if ((radix === 0 || radix === 16) && peek(text, from) === 0x30 && (peek(text, from + 1) | 0x20) === 0x78) {
    radix = 16;
    from += 2;
  }
  radix ||= 10;
  const to = skipDigits(text, from, radix);
  if (radix < 2 || radix > 36 || to === from) return NaN;
  const magnitude = radix === 10 ? readDecimal(text, from, to) : readDigits(text, from, to, radix);
  return peek(text, 0) === 0x2d ? -magnitude : magnitude;
}

/** The first count digits of x, which is finite. */
function leadingDigits(x: number, count: int): Decimal {
  if (x === 0) return { digits: repeat("0", count), point: 1 };
  const { digits, point } = rounded(exact(__abs(x)), count);
  return { digits: slice(digits, 0, count), point };
}

function signOf(x: number): string {
  return x < 0 ? "-" : "";
}

function toFixed(x: number, places: int): string {
  __outOfLine();
  if (places < 0 || places > 100) throwRangeError("toFixed() digits argument must be between 0 and 100");
  if (!(__abs(x) < 1e21)) return numberToText(x);
  let digits = "";
  if (x !== 0) {
    const decimal = exact(__abs(x));
    digits = rounded(decimal, decimal.point + places).digits;
  }
  digits = repeat("0", places + 1 - digits.length) + digits;
  return signOf(x) + plain({ digits, point: digits.length - places });
}

export class NumberClass {
  static EPSILON = 2.220446049250313e-16;
  static MAX_SAFE_INTEGER = 9007199254740991;
  static MIN_SAFE_INTEGER = -9007199254740991;
  static MAX_VALUE = 1.7976931348623157e308;
  static MIN_VALUE = 5e-324;
  static POSITIVE_INFINITY = Infinity;
  static NEGATIVE_INFINITY = -Infinity;
  static NaN = NaN;

  static $new$0(this: Value): number {
    refuseWrapper(this, "Number");
    return 0;
  }
  static $new(this: Value, value: Value): number {
    refuseWrapper(this, "Number");
    return +value;
  }
  static isFinite(value: Value): boolean {
    return typeof value === "number" && __abs(value) < Infinity;
  }
  static isNaN(value: Value): boolean {
    return typeof value === "number" && value !== value;
  }
  static isInteger(value: Value): boolean {
    return typeof value === "number" && __abs(value) < Infinity && __trunc(value) === value;
  }
  static isSafeInteger(value: Value): boolean {
    return typeof value === "number" && __abs(value) <= 9007199254740991 && __trunc(value) === value;
  }
  static parseFloat(value: Value): number {
    return parseFloat(value);
  }
  static parseInt(value: Value, base: Value): number {
    return parseInt(value, base);
  }

  valueOf(this: number): number {
    return this;
  }
  toString$0(this: number): string {
    return `${this}`;
  }
  toString(this: number, base: Value): string {
    const radix = base === undefined ? 10 : toInteger(base);
    if (radix < 2 || radix > 36) throwRangeError("toString() radix argument must be between 2 and 36");
    return radix === 10 || !isFinite(this) ? `${this}` : signOf(this) + inRadix(__abs(this), radix);
  }
  toFixed(this: number, places: Value): string {
    return toFixed(this, toInteger(places));
  }
  toPrecision(this: number, precision: Value): string {
    const count = toInteger(precision);
    if (precision === undefined || !isFinite(this)) return `${this}`;
    if (count < 1 || count > 100) throwRangeError("toPrecision() argument must be between 1 and 100");
    const decimal = leadingDigits(this, count);
    return signOf(this) + (decimal.point < -5 || decimal.point > count ? exponential(decimal) : plain(decimal));
  }
  toExponential(this: number, places: Value): string {
    const count = toInteger(places) + 1;
    if (!isFinite(this)) return `${this}`;
    if (count < 1 || count > 101) throwRangeError("toExponential() argument must be between 0 and 100");
    return signOf(this) + exponential(places === undefined && this !== 0 ? shortest(__abs(this)) : leadingDigits(this, count));
  }
}

export class BooleanClass {
  static $new(this: Value, value: Value): boolean {
    refuseWrapper(this, "Boolean");
    return !!value;
  }
  valueOf(this: boolean): boolean {
    return this;
  }
  toString(this: boolean): string {
    return this ? "true" : "false";
  }
}
