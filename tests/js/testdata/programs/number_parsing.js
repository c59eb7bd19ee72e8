for (const s of ["", " ", "12", " 12\n", "12px", "-0", "+.5", "5.", ".", "1e3", "1e", "-1.5E-2x", "0x1F", "-0x1F", "0b11", "0o17", "0x", "010", "1_0", "Infinity", "-Infinityx", "infinity", "9007199254740993", "1e400", "\u00a07\ufeff", "0x20000000000001000001"]) {
  console.log(Number(s), parseFloat(s), parseInt(s), parseInt(s, 16), parseInt(s, 2), isNaN(s), isFinite(s));
}
console.log(["1", "2", "3"].map(parseInt), ["1", "x"].map(Number), parseInt("zz", 36), parseInt("1", 37), parseInt(1e21), Number.parseFloat("1.5"), Number.parseInt("7"), Number(), Number(null), Number([7]), Boolean(), [0, 1, ""].filter(Boolean), String(), String(undefined));
