const money = { valueOf: () => 5, toString: () => "five" }, named = { toString: () => "7" };
console.log(money + 1, `${money}`, money + "", money * 2, money > 4, money == 5, named * 2, named + 1, [money] + "");
console.log([] + [], [] + {}, [1, 2] + 3, [5] * [2], +[], +[[]], +{}, null + 1, undefined + 1, true + true, "3" - 1, "3" + -1);
const order = [], noisy = (n) => ({ valueOf: () => (order.push(n), n) });
noisy(1) + noisy(2); noisy(3) > noisy(4); noisy(5) ** noisy(6); noisy(7) << noisy(8);
console.log(order.join(), String([null, undefined, [1, [2]]]), String(new Map()), "" + new Int32Array(2));
const loop = [1]; loop.push(loop);
console.log(String(loop));
