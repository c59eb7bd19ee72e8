for (const v of [1, 1.5, "1", NaN, Infinity, 2 ** 53, null]) console.log(Number.isInteger(v), Number.isFinite(v), Number.isNaN(v), Number.isSafeInteger(v));
console.log(Number.EPSILON, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER, Number.MAX_VALUE, Number.MIN_VALUE, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.NaN);
