// x ** y, as 2 to the power of y times log2(x), each held in two parts.
import { exponentOf, expRemainder, leading, LN2, magnitude, scale, significandOf } from "./bits";

export function power(x: number, y: number): number {
  if (y === 0) return 1;
  if (x !== x || y !== y) return NaN;
  const size = __abs(x);
  if (__abs(y) === Infinity) return size === 1 ? NaN : size > 1 === y > 0 ? Infinity : 0;
  if (y === 1) return x * 1;
  if (y === -1) return 1 / x;
  if (y === 2) return x * x;
  const negative = __highBits(x) < 0;
  if (y === 0.5 && !negative) return __sqrt(x);
  const whole = __trunc(y) === y;
  const sign = negative && whole && __trunc(y / 2) !== y / 2 ? -1 : 1;
  if (size === 0 || size === Infinity) return sign * (y < 0 ? 1 / size : size);
  if (negative && !whole) return NaN;
  if (size === 1) return sign * 1;
  if (magnitude(y) <= 0x41e00000) return sign * ordinaryPower(size, y);
  if (magnitude(y) > 0x43f00000 || magnitude(x) < 0x3fefffff || magnitude(x) > 0x3ff00000) return sign * (size > 1 === y > 0 ? Infinity : 0);
  // y is huge and x is near 1, so a few terms give the logarithm.
  const t = size - 1;
  const u = 1.44269502162933349609 * t;
  const v = t * 1.92596299112661746887e-8 - t * t * (0.5 - t * (0.3333333333333333333333 - t * 0.25)) * 1.442695040888963387;
  const high = leading(u + v);
  return sign * twoToTheProduct(y, high, v - (high - u));
}

function ordinaryPower(x: number, y: number): number {
  const bits = __highBits(significandOf(x)) & 0xfffff;
  const halves = bits >= 0xbb67a;
  const nearHalf = bits > 0x3988e && !halves; // whether 1.5 is a nearer centre than 1
  const n = exponentOf(x) + (halves ? 1 : 0);
  const m = significandOf(x) * (halves ? 0.5 : 1);
  const centre = nearHalf ? 1.5 : 1;

  // s is (m - centre) / (m + centre).
  const u = m - centre;
  const v = 1 / (m + centre);
  const s = u * v;
  const sHigh = leading(s);
  const sumHigh = __fromBits(((__highBits(m) >> 1) | 0x20000000) + 0x80000 + (nearHalf ? 0x40000 : 0), 0);
  const sLow = v * (u - sHigh * sumHigh - sHigh * (m - (sumHigh - centre)));

  const z = s * s;
  const tail = 2.72728123808534006489e-1 + z * (2.30660745775561754067e-1 + z * 2.06975017800338417784e-1);
  const series = 5.99999999999994648725e-1 + z * (4.28571428578550184252e-1 + z * (3.33333329818377432918e-1 + z * tail));
  const r = z * z * series + sLow * (sHigh + s);
  const square = sHigh * sHigh;
  const tHigh = leading(3 + square + r);
  const tLow = r - (tHigh - 3 - square);
  const most = sHigh * tHigh;
  const rest = sLow * tHigh + tLow * s;
  const pHigh = leading(most + rest);
  const pLow = rest - (pHigh - most);

  // The factor is 2 / (3 ln 2), and log2(1.5) comes in two parts as well.
  const zHigh = 9.61796700954437255859e-1 * pHigh;
  const zLow = -7.02846165095275826516e-9 * pHigh + pLow * 9.61796693925975554329e-1 + (nearHalf ? 1.35003920212974897128e-8 : 0);
  const offset = nearHalf ? 5.84962487220764160156e-1 : 0;
  const high = leading(zHigh + zLow + offset + n);
  return twoToTheProduct(y, high, zLow - (high - n - offset - zHigh));
}

function twoToTheProduct(y: number, high: number, low: number): number {
  const yHigh = leading(y);
  const pLow = (y - yHigh) * high + y * low;
  const product = yHigh * high;
  const total = pLow + product;
  if (total > 1024 || (total === 1024 && pLow + 8.008566259537294e-17 > total - product)) return Infinity;
  if (total < -1075 || (total === -1075 && pLow <= total - product)) return 0;
  const n = magnitude(total) > 0x3fe00000 ? __int(leading(total) + (total < 0 ? -0.5 : 0.5)) : 0;
  const pHigh = product - n;
  const t = leading(pLow + pHigh);
  const u = t * 6.93147182464599609375e-1;
  const v = (pLow - (t - pHigh)) * LN2 + t * -1.90465429995776804525e-9;
  const z = u + v;
  const w = v - (z - u);
  const c = expRemainder(z);
  // fdlibm subtracts the last term from the quotient; V8 subtracts it from the divisor.
  return scale(1 - ((z * c) / (c - 2 - (w + z * w)) - z), n);
}
