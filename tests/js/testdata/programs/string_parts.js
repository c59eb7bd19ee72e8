const s = "abcdef";
for (const from of [undefined, -99, -2, 1.9, 4, 99]) console.log([undefined, -1, 0, 3, NaN].map((to) => `${s.slice(from, to)}|${s.substring(from, to)}|${s.substr(from, to)}`).join(" "));
console.log("a,b,,c,".split(","), "abc".split(), "".split(""), "".split(","), "a--b".split("--"), "a b c".split(" ", 2), "abc".split("", 0), "a".concat(1, null));
