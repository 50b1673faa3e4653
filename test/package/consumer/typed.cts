import library = require('unboxed-vector');

const total: bigint = library.Int64Vector.of(1, 2n, 3).sum();
console.log(String(total));
