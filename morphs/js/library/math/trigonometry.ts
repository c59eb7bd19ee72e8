import { exponentOf, leading, magnitude, twoTo, withSignOf } from "./bits";

const PI = 3.141592653589793;
const PI_LOW = 1.2246467991473532e-16;
const HALF_PI = 1.5707963267948966;
const HALF_PI_LOW = 6.123233995736766e-17;
const QUARTER_PI = 0.7853981633974483;

// What `reduce` leaves of its argument: at most a quarter of π, in two parts.
let head = 0.5;
let tail = 0.5;

/** Takes a multiple of π/2 out of a finite x, and returns its last two bits. */
function reduce(x: number): int {
  const size = __abs(x);
  const n = magnitude(x) <= 0x413921fb ? reduceModest(size) : reduceHuge(size);
  if (x > 0) return n & 3;
  head = -head;
  tail = -tail;
  return (0 - n) & 3;
}

// π/2 is taken in pieces of 33 bits, as many as cancellation calls for.
function reduceModest(x: number): int {
  const n = magnitude(x) < 0x4002d97c ? 1 : __int(x * 6.36619772367581382433e-1 + 0.5);
  let r = x - n * 1.57079632673412561417;
  let w = n * 6.07710050650619224932e-11;
  if (n === 1 ? magnitude(x) === 0x3ff921fb : bitsLost(x, r - w) > 16 && (n >= 32 || magnitude(x) === magnitude(n * HALF_PI))) {
    const before = r;
    const second = n * 6.0771005063039659766e-11;
    r = before - second;
    w = n * 2.02226624879595063154e-21 - (before - r - second);
    if (n > 1 && bitsLost(x, r - w) > 49) {
      const again = r;
      const third = n * 2.0222662487111664558e-21;
      r = again - third;
      w = n * 8.47842766036889956997e-32 - (again - r - third);
    }
  }
  head = r - w;
  tail = r - head - w;
  return n;
}

function bitsLost(before: number, after: number): int {
  return (magnitude(before) >> 20) - (magnitude(after) >> 20);
}

/** The bits of 2/π, 24 at a time. */
const TWO_OVER_PI = [
  0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb, 0xc561b7, 0x246e3a, 0x424dd2,
  0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353,
  0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e,
  0x5fea2d, 0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b, 0x6babf0, 0xcfbc20,
];
/** π/2, likewise. */
const HALF_PI_DIGITS = [1.570796251296997, 7.549789415861596e-8, 5.390302529957765e-15, 3.282003415807913e-22, 1.270655753080676e-29];
const DIGIT = 16777216;
const PLACES = 11;

/** Multiplies x by 2/π in digits of 24 bits, leaving out those that only add multiples of 4. */
function reduceHuge(x: number): int {
  __cold();
  const shift = exponentOf(x) - 23;
  const skipped = shift > 3 ? __quotient(shift - 3, 24) : 0;
  const digits = __allocateInts(PLACES); // the first two only take carries
  let rest = x * twoTo(0 - shift);
  for (let k = 0; k < 3; k++) {
    const digit = __int(rest);
    rest = (rest - digit) * DIGIT;
    for (let i = 2; i < PLACES; i++) {
      const at = skipped + i - 2 - k;
      if (at >= 0) __setInt(digits, i, __getInt(digits, i) + __times(digit, __item(TWO_OVER_PI, at)));
    }
  }
  for (let i = PLACES - 1; i > 0; i--) __setInt(digits, i - 1, __getInt(digits, i - 1) + __quotient(__getInt(digits, i), DIGIT));

  let n = 0;
  let roundsUp = 0;
  const fraction: number[] = [];
  for (let i = 0, place = shift + 24 - __times(skipped, 24); i < PLACES; i++, place -= 24) {
    const digit = __getInt(digits, i) & (DIGIT - 1);
    if (place < 2 && place > -24) n += place >= 0 ? digit << place : digit >> (0 - place);
    if (place >= 0) continue;
    if (place >= -24) roundsUp = (digit >> (-1 - place)) & 1;
    __append(fraction, ((digit ^ (0 - roundsUp)) & (place > -24 ? (1 << (0 - place)) - 1 : DIGIT - 1)) * twoTo(place));
  }
  toRadians(fraction, roundsUp === 1 ? -1 : 1);
  return n + roundsUp;
}

function toRadians(fraction: number[], sign: int): void {
  const terms = fraction.map((_, k) => HALF_PI_DIGITS.reduce((sum, digit, j) => (j <= k ? sum + digit * __item(fraction, k - j) : sum), 0));
  const total = terms.reduceRight((sum, term) => sum + term);
  head = sign * total;
  tail = sign * terms.reduce((sum, term) => sum + term, -total);
}

function nearSin(x: number, y: number, reduced: boolean): number {
  if (magnitude(x) < 0x3e400000) return x;
  const first = -1.66666666666666324348e-1;
  const z = x * x;
  const v = z * x;
  const last = 2.75573137070700676789e-6 + z * (-2.50507602534068634195e-8 + z * 1.58969099521155010221e-10);
  const r = 8.33333333332248946124e-3 + z * (-1.98412698298579493134e-4 + z * last);
  return reduced ? x - (z * (0.5 * y - v * r) - y - v * first) : x + v * (first + z * r);
}

function nearCos(x: number, y: number): number {
  if (magnitude(x) < 0x3e400000) return 1;
  const z = x * x;
  const last = -2.75573143513906633035e-7 + z * (2.0875723212981748279e-9 + z * -1.13596475577881948265e-11);
  const r = z * (4.16666666666666019037e-2 + z * (-1.38888888888741095749e-3 + z * (2.48015872894767294178e-5 + z * last)));
  const part = magnitude(x) < 0x3fd33333 ? 0 : magnitude(x) > 0x3fe90000 ? 0.28125 : __fromBits(magnitude(x) - 0x200000, 0);
  return 1 - part - (0.5 * z - part - (z * r - x * y));
}

function isNear(x: number): boolean {
  return magnitude(x) <= 0x3fe921fb;
}

/** The sine of x plus that many right angles. */
function turnedSin(x: number, turns: int): number {
  if (!(__abs(x) < Infinity)) return NaN;
  const quadrant = reduce(x) + turns;
  const size = (quadrant & 1) === 0 ? nearSin(head, tail, true) : nearCos(head, tail);
  return (quadrant & 2) === 0 ? size : -size;
}

export function sin(x: number): number {
  return isNear(x) ? nearSin(x, 0, false) : turnedSin(x, 0);
}

export function cos(x: number): number {
  return isNear(x) ? nearCos(x, 0) : turnedSin(x, 1);
}

/** -1 / (x + r), without the error of rounding that sum. */
function negativeInverse(x: number, r: number): number {
  const high = leading(x + r);
  const inverse = -1 / (x + r);
  const t = leading(inverse);
  return t + inverse * (1 + t * high + t * (r - (high - x)));
}

/** The tangent, or with a side of -1 its negative inverse. */
function nearTan(angle: number, angleTail: number, side: int): number {
  if (magnitude(angle) < 0x3e300000) return side === 1 ? angle : negativeInverse(angle, angleTail);
  const steep = magnitude(angle) >= 0x3fe59428;
  const x = steep ? QUARTER_PI - __abs(angle) + (HALF_PI_LOW / 2 - withSignOf(angleTail, angle)) : angle;
  const y = steep ? 0 : angleTail;
  const z = x * x;
  const w = z * z;
  const evenTail = 5.88041240820264096874e-4 + w * (7.817944429395570923e-5 + w * -1.85586374855275456654e-5);
  const even = 1.33333333333201242699e-1 + w * (2.18694882948595424599e-2 + w * (3.59207910759131235356e-3 + w * evenTail));
  const oddTail = 2.46463134818469906812e-4 + w * (7.14072491382608190305e-5 + w * 2.59073051863633712884e-5);
  const odd = z * (5.39682539762260521377e-2 + w * (8.86323982359930005737e-3 + w * (1.45620945432529025516e-3 + w * oddTail)));
  const s = z * x;
  const r = y + z * (s * (even + odd) + y) + 3.33333333333334091986e-1 * s;
  const sum = x + r;
  if (steep) return withSignOf(side - 2 * (x - ((sum * sum) / (sum + side) - r)), angle);
  return side === 1 ? sum : negativeInverse(x, r);
}

export function tan(x: number): number {
  if (isNear(x)) return nearTan(x, 0, 1);
  if (!(__abs(x) < Infinity)) return NaN;
  const side = (reduce(x) & 1) === 0 ? 1 : -1;
  return nearTan(head, tail, side);
}

/** (asin(x) - x) / x, for t = x². */
function asinExcess(t: number): number {
  const last = -4.00555345006794114027e-2 + t * (7.91534994289814532176e-4 + t * 3.4793310759602116757e-5);
  const above = t * (1.66666666666666657415e-1 + t * (-3.25565818622400915405e-1 + t * (2.01212532134862925881e-1 + t * last)));
  return above / (1 + t * (-2.40339491173441421878 + t * (2.02094576023350569471 + t * (-6.8828397160545329303e-1 + t * 7.70381505559019352791e-2))));
}

export function asin(x: number): number {
  const size = __abs(x);
  if (!(size < 1)) return size === 1 ? x * HALF_PI : NaN;
  if (size < 0.5) return magnitude(x) < 0x3e400000 ? x : x + x * asinExcess(x * x);
  const t = (1 - size) * 0.5;
  const s = __sqrt(t);
  if (magnitude(x) >= 0x3fef3333) return withSignOf(HALF_PI - (2 * (s + s * asinExcess(t)) - HALF_PI_LOW), x);
  const high = leading(s);
  const p = 2 * s * asinExcess(t) - (HALF_PI_LOW - 2 * ((t - high * high) / (s + high)));
  return withSignOf(QUARTER_PI - (p - (QUARTER_PI - 2 * high)), x);
}

export function acos(x: number): number {
  const size = __abs(x);
  if (!(size < 1)) return x === 1 ? 0 : x === -1 ? PI : NaN;
  if (size < 0.5) return HALF_PI - (x - (HALF_PI_LOW - x * asinExcess(x * x)));
  const t = (1 - size) * 0.5;
  const s = __sqrt(t);
  if (x < 0) return PI - 2 * (s + (asinExcess(t) * s - HALF_PI_LOW));
  const high = leading(s);
  return 2 * (high + (asinExcess(t) * s + (t - high * high) / (s + high)));
}

/** x - atan(x), for a small x. */
function atanExcess(x: number): number {
  const z = x * x;
  const w = z * z;
  const evenTail = 6.66107313738753120669e-2 + w * (4.97687799461593236017e-2 + w * 1.62858201153657823623e-2);
  const even = z * (3.33333333333329318027e-1 + w * (1.42857142725034663711e-1 + w * (9.09088713343650656196e-2 + w * evenTail)));
  const oddTail = -7.69187620504482999495e-2 + w * (-5.83357013379057348645e-2 + w * -3.6531572744216915527e-2);
  return x * (even + w * (-1.99999999998764832476e-1 + w * (-1.1111110405462355788e-1 + w * oddTail)));
}

function atanFrom(angle: number, angleTail: number, x: number): number {
  return angle - (atanExcess(x) - angleTail - x);
}

export function atan(x: number): number {
  const size = __abs(x);
  if (size < 0.4375) return magnitude(x) < 0x3e400000 ? x : x - atanExcess(x);
  if (size < 0.6875) return withSignOf(atanFrom(4.63647609000806093515e-1, 2.26987774529616870924e-17, (2 * size - 1) / (2 + size)), x);
  if (size < 1.1875) return withSignOf(atanFrom(QUARTER_PI, HALF_PI_LOW / 2, (size - 1) / (size + 1)), x);
  if (size < 2.4375) return withSignOf(atanFrom(9.82793723247329054082e-1, 1.39033110312309984516e-17, (size - 1.5) / (1 + 1.5 * size)), x);
  return withSignOf(atanFrom(HALF_PI, HALF_PI_LOW, -1 / size), x);
}

export function atan2(y: number, x: number): number {
  if (x !== x || y !== y) return NaN;
  if (x === 1) return atan(y);
  const left = __highBits(x) < 0;
  if (__abs(x) === Infinity && __abs(y) === Infinity) return withSignOf(left ? 3 * QUARTER_PI : QUARTER_PI, y);
  if (y === 0 || __abs(x) === Infinity) return withSignOf(left ? PI : 0, y);
  const steepness = (magnitude(y) - magnitude(x)) >> 20;
  if (x === 0 || __abs(y) === Infinity || steepness > 60) return withSignOf(HALF_PI, y);
  const angle = left && steepness < -60 ? 0 : atan(__abs(y / x));
  return withSignOf(left ? PI - (angle - PI_LOW) : angle, y);
}
