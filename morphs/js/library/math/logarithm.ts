// Exponentials, logarithms and the cube root.
import { exponentOf, expRemainder, INVERSE_LN2, leading, LN2_HIGH, LN2_LOW, magnitude, scale, significandOf, twoTo, withSignOf } from "./bits";

const OVERFLOW = 7.09782712893383973096e2;
const UNDERFLOW = -7.4513321910194110842e2;

/** How often ln 2 goes into x, to the nearest. */
function halvings(x: number): int {
  if (magnitude(x) <= 0x3fd62e42) return 0;
  return magnitude(x) < 0x3ff0a2b2 ? (x < 0 ? -1 : 1) : __int(INVERSE_LN2 * x + (x < 0 ? -0.5 : 0.5));
}

export function exp(x: number): number {
  if (!(x <= OVERFLOW)) return x * Infinity;
  if (x < UNDERFLOW) return 0;
  if (x === 1) return 2.718281828459045;
  if (magnitude(x) < 0x3e300000) return 1 + x;
  const k = halvings(x);
  const high = x - k * LN2_HIGH;
  const low = k * LN2_LOW;
  const r = high - low;
  const c = expRemainder(r);
  return k === 0 ? 1 - ((r * c) / (c - 2) - r) : scale(1 - (low - (r * c) / (2 - c) - high), k);
}

export function expm1(x: number): number {
  if (!(x <= OVERFLOW)) return x * Infinity;
  if (x < 0 && magnitude(x) >= 0x4043687a) return -1;
  if (magnitude(x) < 0x3c900000) return x;
  const k = halvings(x);
  const high = x - k * LN2_HIGH;
  const low = k * LN2_LOW;
  const r = high - low;
  const lost = high - r - low;
  const half = 0.5 * r;
  const s = r * half;
  const tail = -7.93650757867487942473e-5 + s * (4.00821782732936239552e-6 + s * -2.01099218183624371326e-7);
  const series = 1 + s * (-3.33333333333331316428e-2 + s * (1.58730158725481460165e-3 + s * tail));
  const t = 3 - series * half;
  const first = s * ((series - t) / (6 - r * t));
  if (k === 0) return r - (r * first - s);
  const e = r * (first - lost) - lost - s;
  if (k === -1) return 0.5 * (r - e) - 0.5;
  if (k === 1) return r < -0.25 ? -2 * (e - (r + 0.5)) : 1 + 2 * (r - e);
  if (k <= -2 || k > 56) return scale(1 - (e - r), k) - 1;
  return scale(k < 20 ? 1 - twoTo(0 - k) - (e - r) : r - (e + twoTo(0 - k)) + 1, k);
}

// log(1 + f) is 2s + s times a series in s², for s = f / (2 + f).
const G1 = 6.66666666666673513e-1;
const G2 = 3.999999999940941908e-1;
const G3 = 2.857142874366239149e-1;
const G4 = 2.222219843214978396e-1;
const G5 = 1.818357216161805012e-1;
const G6 = 1.531383769920937332e-1;
const G7 = 1.479819860511658591e-1;

function logSeries(s: number): number {
  const z = s * s;
  const w = z * z;
  return z * (G1 + w * (G3 + w * (G5 + w * G7))) + w * (G2 + w * (G4 + w * G6));
}

function isOrdinary(x: number): boolean {
  return x > 0 && x < Infinity;
}

function logOfSpecial(x: number): number {
  return x === 0 ? -Infinity : x > 0 ? x : NaN;
}

/** 1 if a significand is above about the root of 2, and is to be halved. */
function carryOf(significand: number): int {
  return ((__highBits(significand) & 0xfffff) + 0x95f64) >> 20;
}

export function log(x: number): number {
  if (!isOrdinary(x)) return logOfSpecial(x);
  const significand = significandOf(x);
  const bits = __highBits(significand) & 0xfffff;
  const k = exponentOf(x) + carryOf(significand);
  const f = significand * twoTo(0 - carryOf(significand)) - 1;
  if (((bits + 2) & 0xfffff) < 3) return k * LN2_HIGH - (f * f * (0.5 - 0.33333333333333333 * f) - k * LN2_LOW - f);
  const s = f / (2 + f);
  const half = 0.5 * f * f;
  if (bits >= 0x6147a && bits <= 0x6b851) return k * LN2_HIGH - (half - (s * (half + logSeries(s)) + k * LN2_LOW) - f);
  return k * LN2_HIGH - (s * (f - logSeries(s)) - k * LN2_LOW - f);
}

export function log1p(x: number): number {
  if (!isOrdinary(1 + x)) return logOfSpecial(1 + x);
  if (magnitude(x) < 0x3e200000) return magnitude(x) < 0x3c900000 ? x : x - x * x * 0.5;
  let k = 0;
  let f = x;
  let lost = 0;
  let tiny = false;
  if (x > 0 ? magnitude(x) >= 0x3fda827a : magnitude(x) > 0x3fd2bec4) {
    const u = magnitude(x) < 0x43400000 ? 1 + x : x;
    k = exponentOf(u);
    if (magnitude(x) < 0x43400000) lost = (k > 0 ? 1 - (u - x) : x - (u - 1)) / u;
    const bits = __highBits(u) & 0xfffff;
    const halves = bits >= 0x6a09e;
    if (halves) k++;
    f = significandOf(u) * (halves ? 0.5 : 1) - 1;
    tiny = halves ? (0x100000 - bits) >> 2 === 0 : bits === 0;
  }
  const half = 0.5 * f * f;
  const low = k === 0 ? 0 : k * LN2_LOW + lost;
  if (tiny) return k * LN2_HIGH - (half * (1 - 0.66666666666666666 * f) - low - f);
  const s = f / (2 + f);
  const z = s * s;
  const series = z * (G1 + z * (G2 + z * (G3 + z * (G4 + z * (G5 + z * (G6 + z * G7))))));
  return k * LN2_HIGH - (half - (s * (half + series) + low) - f);
}

export function log2(x: number): number {
  if (!isOrdinary(x)) return logOfSpecial(x);
  const inverseHigh = 1.44269504072144627571;
  const inverseLow = 1.67517131648865118353e-10;
  const significand = significandOf(x);
  const k = exponentOf(x) + carryOf(significand);
  const f = significand * twoTo(0 - carryOf(significand)) - 1;
  const half = 0.5 * f * f;
  const s = f / (2 + f);
  const high = leading(f - half);
  const low = f - high - half + s * (half + logSeries(s));
  const most = high * inverseHigh;
  const sum = k + most;
  return (low + high) * inverseLow + low * inverseHigh + (k - sum + most) + sum;
}

export function log10(x: number): number {
  if (!isOrdinary(x)) return logOfSpecial(x);
  const below = x < 1 ? 1 : 0;
  const k = exponentOf(x) + below;
  return k * 3.69423907715893078616e-13 + 4.34294481903251816668e-1 * log(significandOf(x) * twoTo(0 - below)) + k * 3.01029995663611771306e-1;
}

export function cbrt(x: number): number {
  if (!isOrdinary(__abs(x))) return x;
  // A third of the exponent is a first guess. A polynomial makes it 23 bits, and a step of Newton's method all.
  const guess = magnitude(x) < 0x100000 ? __quotient(magnitude(x * twoTo(54)), 3) + 696219795 : __quotient(magnitude(x), 3) + 715094163;
  const first = withSignOf(__fromBits(guess, 0), x);
  const r = first * first * (first / x);
  const series = 1.87595182427177009643 + r * (-1.88497979543377169875 + r * 1.62142972010535446614);
  const better = first * (series + r * r * r * (-0.758397934778766047437 + r * 0.145996192886612446982));
  const t = __fromBits(__highBits(better) + (__lowBits(better) >>> 31), (__lowBits(better) + 0x80000000) & 0xc0000000);
  const quotient = x / (t * t);
  return t + t * ((quotient - t) / (t + t + quotient));
}
