const o = { b: 1, 10: 1, a: 1, 2: 1, "-1": 1, 1.5: 1, "01": 1, 4294967295: 1, 4294967294: 1 };
o[1] = 1; delete o.b; o.b = 2; o.a = 3;
console.log(Object.keys(o), Object.values(o), JSON.stringify(o), o);
console.log({ x: 1, y: 2, x: 3 }, Object.entries({ [null]: 1, [[1, 2]]: 2, [{}]: 3, [-0]: 4 }));
