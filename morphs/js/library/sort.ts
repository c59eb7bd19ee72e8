// A stable sort. On short arrays it makes the comparisons that V8 makes, in the same order.

type Order = (a: Value, b: Value) => Value;

const SHORT = 64;

function insertionSort(items: Value[], from: int, to: int, order: Order): void {
  __specialize();
  if (to - from < 2) return;
  let end = from + 2;
  const falls = +order(__item(items, from + 1), __item(items, from)) < 0;
  while (end < to && +order(__item(items, end), __item(items, end - 1)) < 0 === falls) end++;
  if (falls) reverse(__borrow(items), from, end);
  for (; end < to; end++) {
    const item = __item(items, end);
    let low = from;
    for (let high = end; low < high; ) {
      const middle = (low + high) >>> 1;
      if (+order(item, __item(items, middle)) < 0) high = middle;
      else low = middle + 1;
    }
    const data = __borrow(items).$data;
    __copyWords(data, low + 1, data, low, end - low);
    __setWord(data, low, __borrow(item));
  }
}

export function reverse(items: List, from: int, to: int): void {
  for (let low = from, high = to - 1; low < high; low++, high--) {
    const item = __getWord(items.$data, low);
    __setWord(items.$data, low, __getWord(items.$data, high));
    __setWord(items.$data, high, item);
  }
}

/** Sorts an array that nothing else can reach. */
export function sort(items: Value[], order: Order): void {
  __specialize();
  const count = items.length;
  const run = count < SHORT ? SHORT : SHORT >> 2;
  for (let from = 0; from < count; from += run) insertionSort(items, from, from + run < count ? from + run : count, order);
  if (count < SHORT) return;
  const merged = __allocateWords(count);
  for (let width = run; width < count; width += width) {
    for (let from = 0; from + width < count; from += width + width) {
      const middle = from + width;
      const to = middle + width < count ? middle + width : count;
      if (!(+order(__item(items, middle), __item(items, middle - 1)) < 0)) continue;
      let left = from;
      let right = middle;
      let done = 0;
      while (left < middle) {
        const next = right < to && +order(__item(items, right), __item(items, left)) < 0 ? right++ : left++;
        __setWord(merged, done++, __getWord(__borrow(items).$data, next));
      }
      __copyWords(__borrow(items).$data, from, merged, 0, done);
    }
  }
}
