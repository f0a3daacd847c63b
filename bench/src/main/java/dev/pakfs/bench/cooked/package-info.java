/** Makes package headers in every layout, for benchmarks and tests. They have tables, and no objects behind them. */
@NullMarked
package dev.pakfs.bench.cooked;

import org.jspecify.annotations.NullMarked;
