/**
 * The soak that {@code scripts/soak} runs: many readers check every byte of a real mount while its layers come and go.
 * It drives pakfs through the launcher, and uses the writers only to make its containers.
 */
@NullMarked
package dev.pakfs.bench.soak;

import org.jspecify.annotations.NullMarked;
