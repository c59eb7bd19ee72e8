const target = { a: 1, set s(v) { console.log("setter", v); } };
console.log(Object.assign(target, { b: 2 }, null, { a: 3, s: 4 }) === target, target);
console.log(Object.fromEntries([["a", 1], [2, 2]]), Object.fromEntries(new Map([["m", 1]])), Object.entries("hi"), Object.values([1, 2]), Object.keys(5), new Object());
console.log({}.constructor === Object, [].constructor.name, "".constructor === String, {}.toString(), { a: 1 }.propertyIsEnumerable("a"));
