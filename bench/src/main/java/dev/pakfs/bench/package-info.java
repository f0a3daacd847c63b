/** Benchmarks, and the generators of their data and of the sample game. No product module depends on it. */
@NullMarked
package dev.pakfs.bench;

import org.jspecify.annotations.NullMarked;
