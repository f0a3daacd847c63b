/** The Oodle decoder's speed, beside that of zstd-jni on the same data. {@code OodleSpeed} runs it all. */
@NullMarked
package dev.pakfs.bench.oodle;

import org.jspecify.annotations.NullMarked;
