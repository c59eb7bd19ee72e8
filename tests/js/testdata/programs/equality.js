const values = [undefined, null, false, true, 0, -0, 1, NaN, "", "0", "1", "a", " ", [], [0], [1], {}];
for (const a of values) console.log(values.map((b) => `${+(a == b)}${+(a === b)}${+(a < b)}${+(a >= b)}${+Object.is(a, b)}`).join(" "));
console.log("a" < "B", "10" < "9", "10" < 9, "\uffff" < "😀", "ab" + "c" === "a" + "bc");
