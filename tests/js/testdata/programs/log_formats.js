console.log("%s is %d years, %i whole, %f", "Ann", "42.5", 42.9, "1.5x", "extra", { a: 1 });
console.log("%s %s %s %s %s", -0, null, [1, [2]], { a: { b: 1 } }, { toString: () => "custom" });
console.log("%j %O %o %c|", { a: [1] }, { b: "s" }, [1], "color: red");
console.log("100%", "%% %d%% %x %s", 5);
console.log("%% %d%% %x %s %", 5);
console.log("%% alone");
console.log(1, "%s", 2);
