/**
 * The sample game of {@code scripts/demo}: UE 5.6 packages with tagged properties, whose tables, textures and sounds
 * are real. All of it is generated, and is the same on every run.
 */
@NullMarked
package dev.pakfs.bench.demo;

import org.jspecify.annotations.NullMarked;
