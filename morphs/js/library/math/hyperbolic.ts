import { LN2, magnitude, withSignOf } from "./bits";
import { exp, expm1, log, log1p } from "./logarithm";

const TINY = 3.725290298461914e-9;
const HUGE = 268435456;

/** Half of exp(size), where that itself may overflow. */
function halfExp(size: number, isSafe: boolean): number {
  if (isSafe) return 0.5 * exp(size);
  const root = exp(0.5 * size);
  return 0.5 * root * root;
}

export function sinh(x: number): number {
  const size = __abs(x);
  if (size < TINY) return x;
  if (!(size < 22)) return withSignOf(halfExp(size, size <= 709.7822265625), x);
  const t = expm1(size);
  return withSignOf(0.5 * (size < 1 ? 2 * t - (t * t) / (t + 1) : t + t / (t + 1)), x);
}

export function cosh(x: number): number {
  const size = __abs(x);
  if (magnitude(x) < 0x3fd62e43) {
    const t = expm1(size);
    return 1 + (t * t) / (1 + t + (1 + t));
  }
  if (!(size < 22)) return halfExp(size, magnitude(x) < 0x40862e42);
  const t = exp(size);
  return 0.5 * t + 0.5 / t;
}

export function tanh(x: number): number {
  const size = __abs(x);
  if (!(size >= TINY)) return x;
  if (size >= 22) return withSignOf(1, x);
  const t = expm1(size >= 1 ? 2 * size : -2 * size);
  return withSignOf(size >= 1 ? 1 - 2 / (t + 2) : -t / (t + 2), x);
}

export function asinh(x: number): number {
  const size = __abs(x);
  if (!(size >= TINY)) return x;
  if (magnitude(x) > 0x41b00000) return withSignOf(log(size) + LN2, x);
  const square = x * x;
  if (magnitude(x) > 0x40000000) return withSignOf(log(2 * size + 1 / (__sqrt(square + 1) + size)), x);
  return withSignOf(log1p(size + square / (1 + __sqrt(1 + square))), x);
}

export function acosh(x: number): number {
  if (!(x >= 1)) return NaN;
  if (x >= HUGE) return log(x) + LN2;
  if (magnitude(x) > 0x40000000) return log(2 * x - 1 / (x + __sqrt(x * x - 1)));
  const t = x - 1;
  return log1p(t + __sqrt(2 * t + t * t));
}

export function atanh(x: number): number {
  const size = __abs(x);
  if (size < TINY) return x;
  if (!(size <= 1)) return NaN;
  const twice = size + size;
  return withSignOf(0.5 * log1p(size < 0.5 ? twice + (twice * size) / (1 - size) : twice / (1 - size)), x);
}
