const s = "a😀é\ud800";
console.log(s.length, [...s], s.split(""), s[1], s[9], s[-1], s.at(-1), s.at(9), s.charAt(9), s.charAt(0), s.charCodeAt(1), s.charCodeAt(9));
console.log(s.codePointAt(1), s.codePointAt(2), s.codePointAt(9), String.fromCharCode(72, 0x10069), String.fromCharCode(65), String.fromCodePoint(0x1f600));
for (const c of s) console.log(c.length, c);
console.log("\ud83d" + "\ude00", "\0".length, "x".repeat(1023) + "😀" + "é".repeat(1500), "\ufeffa".length);
