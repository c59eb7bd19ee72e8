const log: string[] = [];
function overrides() { try { return "try"; } finally { return "finally"; } }
function keeps() { let x = 1; try { return x; } finally { x = 2; log.push("kept"); } }
function swallows() { try { throw 1; } finally { return "swallowed"; } }
function nested() { try { try { throw "first"; } finally { try { throw "second"; } catch { log.push("inner"); } } } catch (e) { return e; } finally { log.push("outer"); } }
for (let i = 0; i < 3; i++) { try { if (i === 0) continue; if (i === 2) break; log.push("body"); } finally { log.push(`f${i}`); } }
function replaces() { try { try { return 1; } finally { throw 2; } } catch (e) { return e; } }
console.log(overrides(), keeps(), swallows(), nested(), replaces(), log.join());
