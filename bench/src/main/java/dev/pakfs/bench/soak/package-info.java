/**
 * The soak that {@code scripts/soak} runs: readers and writers check every byte of real mounts while layers come and go.
 * It drives pakfs through the launcher, and uses the writers only to make its containers.
 */
@NullMarked
package dev.pakfs.bench.soak;

import org.jspecify.annotations.NullMarked;
