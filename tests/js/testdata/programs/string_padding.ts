console.log(["\t a \n\u00a0".trim(), " a ".trimStart(), " a ".trimEnd(), "   ".trim()]);
console.log(["5".padStart(3, "0"), "5".padEnd(4, "ab"), "long".padStart(2), "x".padStart(3), "x".padEnd(9, ""), "ab".repeat(3), "ab".repeat(0)]);
