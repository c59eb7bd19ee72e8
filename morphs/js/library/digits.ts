// Numbers to and from text.
import { flatten, fromUnit, matchesAt, newText, repeat, slice, trim, unitAt } from "./text";

const ZERO = 0x30;
const POINT = 0x2e;
const PLUS = 0x2b;
const MINUS = 0x2d;
const LETTER_E = 0x65;
const SAFE = 9007199254740992;

/** The number 0.digits times ten to the power of point. */
export interface Decimal {
  digits: string;
  point: int;
}

export function integerToText(n: int): string {
  __outOfLine();
  if (n >= 0 && n < 10) return fromUnit(ZERO + n);
  const sign = n < 0 ? 1 : 0;
  let rest = n < 0 ? 0 - n : n;
  let length = sign;
  for (let left = rest; left > 0; left = __quotient(left, 10)) length++;
  const text = newText(length);
  __setUnit(text.$data, 0, MINUS);
  for (; rest > 0; rest = __quotient(rest, 10)) __setUnit(text.$data, --length, ZERO + __remainder(rest, 10));
  return text;
}

export function numberToText(x: number): string {
  if (__isInt(x) || (__abs(x) < SAFE && __int(x) === x)) return integerToText(__int(x));
  if (x !== x) return "NaN";
  const sign = x < 0 ? "-" : "";
  if (__abs(x) === Infinity) return sign + "Infinity";
  const decimal = shortest(__abs(x));
  return sign + (decimal.point > 21 || decimal.point < -5 ? exponential(decimal) : plain(decimal));
}

/** The fewest digits that read back as x, which is above 0. */
export function shortest(x: number): Decimal {
  const bytes = __static(4);
  const size = morph_text_shortest(x, 0, bytes);
  const digits = newText(size);
  let count = 0;
  let significant = 0;
  let point = 0;
  let whole = true;
  let i = 0;
  for (; i < size && __getByte(bytes, i) !== LETTER_E; i++) {
    const c = __getByte(bytes, i);
    if (c === POINT) {
      whole = false;
    } else if (c === ZERO && count === 0) {
      if (!whole) point--;
    } else {
      __setUnit(digits.$data, count++, c);
      if (c !== ZERO) significant = count;
      if (whole) point++;
    }
  }
  let exponent = 0;
  for (let k = i + 2; k < size; k++) exponent = __times(exponent, 10) + __getByte(bytes, k) - ZERO;
  return { digits: slice(digits, 0, significant), point: i < size && __getByte(bytes, i + 1) === MINUS ? point - exponent : point + exponent };
}

export function plain({ digits, point }: Decimal): string {
  if (point <= 0) return `0.${repeat("0", 0 - point)}${digits}`;
  if (digits.length <= point) return digits + repeat("0", point - digits.length);
  return `${slice(digits, 0, point)}.${slice(digits, point, digits.length)}`;
}

export function exponential({ digits, point }: Decimal): string {
  return `${plain({ digits, point: 1 })}e${point > 0 ? "+" : ""}${integerToText(point - 1)}`;
}

const LIMB = 1000000000;

/** All the digits of x, which is above 0: its significand times a power of 2, or of 5. */
export function exact(x: number): Decimal {
  const biased = __highBits(x) >> 20;
  const significand = __times((__highBits(x) & 0xfffff) + (biased > 0 ? 0x100000 : 0), __int(4294967296)) + __lowBits(x);
  const exponent = (biased > 0 ? biased : 1) - 1075;
  const limbs = __allocateInts(exponent < -200 || exponent > 200 ? 90 : 20);
  __setInt(limbs, 0, __remainder(significand, LIMB));
  __setInt(limbs, 1, __quotient(significand, LIMB));
  let count = 2;
  for (let left = exponent < 0 ? 0 - exponent : exponent; left > 0; ) {
    let factor = 1;
    for (let k = 0; k < 12 && left > 0; k++, left--) factor = __times(factor, exponent < 0 ? 5 : 2);
    let carry = 0;
    for (let i = 0; i < count || carry > 0; i++) {
      const product = __times(__getInt(limbs, i), factor) + carry;
      __setInt(limbs, i, __remainder(product, LIMB));
      carry = __quotient(product, LIMB);
      if (i === count) count++;
    }
  }
  while (__getInt(limbs, count - 1) === 0) count--;
  let digits = integerToText(__getInt(limbs, count - 1));
  for (let i = count - 2; i >= 0; i--) digits += slice(integerToText(LIMB + __getInt(limbs, i)), 1, 10);
  return { digits, point: digits.length + (exponent < 0 ? exponent : 0) };
}

/** Keeps count digits, with halves going up. If that carries into a new first digit, there is one more. */
export function rounded({ digits, point }: Decimal, count: int): Decimal {
  if (count >= digits.length) return { digits: digits + repeat("0", count - digits.length), point };
  if (count < 0 || unitAt(digits, count) < ZERO + 5) return { digits: slice(digits, 0, count), point };
  let last = count - 1;
  while (last >= 0 && unitAt(digits, last) === ZERO + 9) last--;
  if (last < 0) return { digits: "1" + repeat("0", count), point: point + 1 };
  return { digits: slice(digits, 0, last) + fromUnit(unitAt(digits, last) + 1) + repeat("0", count - last - 1), point };
}

function digitText(digit: int): string {
  return fromUnit(digit < 10 ? ZERO + digit : 0x61 + digit - 10);
}

/** Writes x, which is finite and not negative, with as many digits as tell it from its neighbours. */
export function inRadix(x: number, radix: int): string {
  let whole = __floor(x);
  let fraction = x - whole;
  const next = __lowBits(x) === 0xffffffff ? __fromBits(__highBits(x) + 1, 0) : __fromBits(__highBits(x), __lowBits(x) + 1);
  let margin = (next - x) / 2 || 5e-324;
  const tail: int[] = [];
  while (fraction >= margin) {
    fraction *= radix;
    margin *= radix;
    const digit = __int(fraction);
    __append(tail, digit);
    fraction -= digit;
    if ((fraction > 0.5 || (fraction === 0.5 && (digit & 1) === 1)) && fraction + margin > 1) {
      while (tail.length > 0 && __item(tail, tail.length - 1) === radix - 1) tail.pop();
      if (tail.length === 0) whole += 1;
      else __append(tail, __int(tail.pop()!) + 1);
      break;
    }
  }
  let text = "";
  for (; whole / radix >= SAFE; whole /= radix) text += "0";
  do {
    const digit = __fmod(whole, radix);
    text = digitText(__int(digit)) + text;
    whole = (whole - digit) / radix;
  } while (whole > 0);
  if (tail.length > 0) text += ".";
  for (const digit of tail) text += digitText(digit);
  return text;
}

/** Returns 36 for what is no digit. */
export function digitValue(c: int): int {
  if (c >= ZERO && c <= ZERO + 9) return c - ZERO;
  return (c | 0x20) >= 0x61 && (c | 0x20) <= 0x7a ? (c | 0x20) - 0x61 + 10 : 36;
}

export function skipDigits(text: string, from: int, radix: int): int {
  let i = from;
  while (i < text.length && digitValue(unitAt(text, i)) < radix) i++;
  return i;
}

/** Returns -1 past the end. */
export function peek(text: string, at: int): int {
  return at < text.length ? unitAt(text, at) : -1;
}

export function skipSign(text: string, at: int): int {
  return peek(text, at) === PLUS || peek(text, at) === MINUS ? at + 1 : at;
}

/** Reads units from..to, which are a decimal number. */
export function readDecimal(text: string, from: int, to: int): number {
  const units = flatten(text);
  if (to - from < 16 && skipDigits(text, from, 10) === to) return readDigits(text, from, to, 10);
  const bytes = __allocateBytes(to - from);
  for (let i = from; i < to; i++) __setByte(bytes, i - from, __getUnit(units, i));
  return morph_text_parse(bytes, to - from, 0);
}

/** Reads units from..to, which are digits. It rounds once if the radix is a power of 2. */
export function readDigits(text: string, from: int, to: int, radix: int): number {
  let leading = 0;
  let i = from;
  for (; i < to && leading / 2 < SAFE * 8; i++) leading = __times(leading, radix) + digitValue(unitAt(text, i));
  if (i < to && (radix & (radix - 1)) !== 0) {
    let value = leading * 1;
    for (; i < to; i++) value = value * radix + digitValue(unitAt(text, i));
    return value;
  }
  let scale = 1;
  for (; i < to; i++) {
    scale *= radix;
    if (unitAt(text, i) !== ZERO && (leading & 1) === 0) leading++; // enough to break a tie
  }
  return leading * scale;
}

/** Reads the number that text starts with. With whole, it must be all of the text. */
export function readFloat(text: string, whole: boolean): number {
  const start = skipSign(text, 0);
  if (text.length - start >= 8 && matchesAt(text, "Infinity", start)) {
    return whole && text.length > start + 8 ? NaN : peek(text, 0) === MINUS ? -Infinity : Infinity;
  }
  let end = skipDigits(text, start, 10);
  const hasPoint = peek(text, end) === POINT;
  if (hasPoint) end = skipDigits(text, end + 1, 10);
  if (end - start === (hasPoint ? 1 : 0)) return NaN;
  if ((peek(text, end) | 0x20) === LETTER_E) {
    const exponent = skipSign(text, end + 1);
    if (digitValue(peek(text, exponent)) < 10) end = skipDigits(text, exponent, 10);
  }
  return whole && end < text.length ? NaN : readDecimal(text, 0, end);
}

export function textToNumber(untrimmed: string): number {
  __outOfLine();
  const text = trim(untrimmed, true, true);
  if (text.length === 0) return 0;
  const letter = text.length > 2 && peek(text, 0) === ZERO ? peek(text, 1) | 0x20 : 0;
  const radix = letter === 0x78 ? 16 : letter === 0x6f ? 8 : letter === 0x62 ? 2 : 10;
  if (radix === 10) return readFloat(text, true);
  return skipDigits(text, 2, radix) === text.length ? readDigits(text, 2, text.length, radix) : NaN;
}
