const a: unknown[] = [1, 2];
console.log(a.push(3), a.push(4, 5), a.push(), a.pop(), a.shift(), a.unshift("x", "y"), a);
console.log(a.splice(1, 2), a.splice(-1, 0, "p", "q"), a.splice(0, 1, "r", "s"), a.splice(4), a.splice(99, 1), a);
console.log(a.reverse(), [].pop(), [].shift(), [1, 2, 3, 4].fill(0, 1, -1), [1, 2, 3, 4, 5].copyWithin(1, 0, 3));
const queue = [0];
let total = 0;
for (let i = 1; i < 200000; i++) { queue.push(i, i); total += queue.shift()!; }
console.log(total, queue.length, queue[0]);
