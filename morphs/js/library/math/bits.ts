// The elementary functions follow the methods of fdlibm, with its coefficients and its order of
// operations, because V8 does: a more exact result would differ from Node's in the last digit.

export const LN2_HIGH = 6.9314718036912381649e-1;
export const LN2_LOW = 1.90821492927058770002e-10;
export const LN2 = 6.93147180559945286227e-1;
export const INVERSE_LN2 = 1.442695040888963387;
const TWO_TO_54 = 18014398509481984;

/** The upper half of the bits of |x|. The ranges of the methods are given in these. */
export function magnitude(x: number): int {
  return __highBits(x) & 0x7fffffff;
}

/** Keeps the first 21 bits, so that the product of two such numbers is exact. */
export function leading(x: number): number {
  return __fromBits(__highBits(x), 0);
}

export function withSignOf(size: number, x: number): number {
  return __highBits(x) < 0 ? -size : size;
}

/** For n from -1022 to 1023. */
export function twoTo(n: int): number {
  return __fromBits((1023 + n) << 20, 0);
}

/** Multiplies x, which is near 1, by 2^n, and rounds once. */
export function scale(x: number, n: int): number {
  if (n > 1000) return x * twoTo(n - 1000) * twoTo(1000);
  return n < -1000 ? x * twoTo(n + 1000) * twoTo(-1000) : x * twoTo(n);
}

/** The exponent of x, which is finite and above 0. */
export function exponentOf(x: number): int {
  return __highBits(x) < 0x100000 ? (__highBits(x * TWO_TO_54) >> 20) - 1077 : (__highBits(x) >> 20) - 1023;
}

/** Its significand, from 1 up to 2. */
export function significandOf(x: number): number {
  const normal = __highBits(x) < 0x100000 ? x * TWO_TO_54 : x;
  return __fromBits((__highBits(normal) & 0xfffff) | 0x3ff00000, __lowBits(normal));
}

/** r minus r² times the series that gives exp(r) = 1 + 2r / (2 - that). */
export function expRemainder(r: number): number {
  const t = r * r;
  const tail = 6.61375632143793436117e-5 + t * (-1.6533902205465251539e-6 + t * 4.13813679705723846039e-8);
  return r - t * (1.66666666666666019037e-1 + t * (-2.77777777770155933842e-3 + t * tail));
}
