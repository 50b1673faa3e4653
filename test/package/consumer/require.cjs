require('./job.cjs')(require('unboxed-vector'));
