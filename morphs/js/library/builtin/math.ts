import { acosh, asinh, atanh, cosh, sinh, tanh } from "../math/hyperbolic";
import { cbrt, exp, expm1, log, log10, log1p, log2 } from "../math/logarithm";
import { power } from "../math/power";
import { acos, asin, atan, atan2, cos, sin, tan } from "../math/trigonometry";

function greater(a: number, b: number): number {
  __specialize();
  if (__isInt(a) && __isInt(b)) return a > b ? a : b;
  return a > b ? a : b > a ? b : a === b ? (__highBits(a) < 0 ? b : a) : NaN;
}

function lesser(a: number, b: number): number {
  __specialize();
  if (__isInt(a) && __isInt(b)) return a < b ? a : b;
  return a < b ? a : b < a ? b : a === b ? (__highBits(a) < 0 ? a : b) : NaN;
}

/** Doubles this large have no fraction. */
const WHOLE = 4503599627370496;

// The baseline processor has no instruction for this, and a call costs more.
function floor(x: number): number {
  __specialize();
  if (__isInt(x)) return x;
  if (!(x > 0 && x < WHOLE)) return __floor(x);
  const nearest = x + WHOLE - WHOLE;
  return nearest > x ? nearest - 1 : nearest;
}

// The state of an sfc32 generator.
let a = 0;
let b = 0;
let c = 0;
let counter = 0;

function randomBits(): natural {
  if (counter === 0) {
    a = morph_time_now() | 0;
    b = __lowBits(morph_time_elapsed()) | 0;
    c = (__addressOf(__allocateWords(1)) ^ __addressOf(__static(1))) | 0;
    for (counter = 1; counter < 16; ) randomBits();
  }
  const result = (a + b + counter++) | 0;
  a = b ^ (b >>> 9);
  b = (c + (c << 3)) | 0;
  c = (((c << 21) | (c >>> 11)) + result) | 0;
  return result >>> 0;
}

export class MathClass {
  static E = 2.718281828459045;
  static LN10 = 2.302585092994046;
  static LN2 = 0.6931471805599453;
  static LOG10E = 0.4342944819032518;
  static LOG2E = 1.4426950408889634;
  static PI = 3.141592653589793;
  static SQRT1_2 = 0.7071067811865476;
  static SQRT2 = 1.4142135623730951;

  static abs(x: Value): number {
    return __abs(+x);
  }
  static floor(x: Value): number {
    return floor(+x);
  }
  static ceil(x: Value): number {
    return __ceil(+x);
  }
  static trunc(x: Value): number {
    return __trunc(+x);
  }
  static round(value: Value): number {
    const x = +value;
    const above = __ceil(x);
    return above - 0.5 > x ? above - 1 : above;
  }
  static sign(value: Value): number {
    const x = +value;
    return x > 0 ? 1 : x < 0 ? -1 : x;
  }
  static sqrt(x: Value): number {
    return __sqrt(+x);
  }
  static fround(x: Value): number {
    return __fround(+x);
  }
  static imul(x: Value, y: Value): int {
    return __imul(x, y);
  }
  static clz32(x: Value): int {
    return __clz32(x);
  }
  static max$2(x: Value, y: Value): number {
    return greater(+x, +y);
  }
  static max(...values: Value[]): number {
    let result = -Infinity;
    for (const x of values) result = greater(result, +x);
    return result;
  }
  static min$2(x: Value, y: Value): number {
    return lesser(+x, +y);
  }
  static min(...values: Value[]): number {
    let result = Infinity;
    for (const x of values) result = lesser(result, +x);
    return result;
  }
  /** As in V8: scaled by the largest, and with a compensated sum. */
  static hypot(...values: Value[]): number {
    const sizes: number[] = [];
    let largest = 0;
    for (const value of values) {
      const size = __abs(+value);
      __append(sizes, size);
      if (size > largest) largest = size;
    }
    if (largest === Infinity) return largest;
    let sum = 0;
    let lost = 0;
    for (const size of sizes) {
      const scaled = size / (largest || 1);
      const term = scaled * scaled - lost;
      const next = sum + term;
      lost = next - sum - term;
      sum = next;
    }
    return __sqrt(sum) * largest;
  }
  static random(): number {
    return ((randomBits() >>> 5) * 67108864 + (randomBits() >>> 6)) / 9007199254740992;
  }
  static pow(x: Value, y: Value): number {
    return power(+x, +y);
  }
  static atan2(y: Value, x: Value): number {
    return atan2(+y, +x);
  }
  static sin(x: Value): number {
    return sin(+x);
  }
  static cos(x: Value): number {
    return cos(+x);
  }
  static tan(x: Value): number {
    return tan(+x);
  }
  static asin(x: Value): number {
    return asin(+x);
  }
  static acos(x: Value): number {
    return acos(+x);
  }
  static atan(x: Value): number {
    return atan(+x);
  }
  static sinh(x: Value): number {
    return sinh(+x);
  }
  static cosh(x: Value): number {
    return cosh(+x);
  }
  static tanh(x: Value): number {
    return tanh(+x);
  }
  static asinh(x: Value): number {
    return asinh(+x);
  }
  static acosh(x: Value): number {
    return acosh(+x);
  }
  static atanh(x: Value): number {
    return atanh(+x);
  }
  static exp(x: Value): number {
    return exp(+x);
  }
  static expm1(x: Value): number {
    return expm1(+x);
  }
  static log(x: Value): number {
    return log(+x);
  }
  static log1p(x: Value): number {
    return log1p(+x);
  }
  static log2(x: Value): number {
    return log2(+x);
  }
  static log10(x: Value): number {
    return log10(+x);
  }
  static cbrt(x: Value): number {
    return cbrt(+x);
  }
}
