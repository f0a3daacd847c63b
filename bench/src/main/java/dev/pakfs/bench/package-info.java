/** Benchmarks, and the generators of their data and of the sample game. Nothing depends on this module. */
@NullMarked
package dev.pakfs.bench;

import org.jspecify.annotations.NullMarked;
