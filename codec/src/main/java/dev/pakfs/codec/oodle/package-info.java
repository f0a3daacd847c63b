/**
 * A decoder for Oodle's Kraken, Mermaid, Selkie and Leviathan, and a binding for a native library that a user owns.
 *
 * <p>{@link dev.pakfs.codec.oodle.OodleDecompressor} takes a stream apart into blocks and chunks. A compressed chunk
 * is decoded in two stages. {@code ArrayDecoder} undoes the entropy coding of its byte arrays, through {@code Huffman},
 * {@code Tans}, {@code RunLength} and {@code MultiArray}. Then {@code Kraken}, {@code Mermaid} or {@code Leviathan} runs
 * the commands that those arrays hold, each of which appends literals and a match to the output.
 *
 * <p>Input, output and everything between are places in the one byte array of a {@code DecodeBuffer}. Headers are read
 * through a {@code Region}, which checks each step. The hot loops do not: on damaged input their cursors may stray
 * within the array, or leave it and meet the JVM's bounds check. Three rules make that safe:
 *
 * <ul>
 *   <li>each loop runs for a count that was checked beforehand, and output only moves forward, so work is bounded;
 *   <li>a cursor moves one way only, and must stop exactly at the end of its list, so one that strayed fails the block;
 *   <li>the caller's buffer gets a block only once all of it has passed.
 * </ul>
 *
 * <p>Two rules help HotSpot's compiler. Hot loops make no calls on real data, since every value that lives across a call is
 * spilled to the stack. And a loop that turns only a few times tests {@code i - end < 0}: written as {@code i < end}, it
 * would be unrolled behind a prologue that costs more than its work.
 */
@NullMarked
package dev.pakfs.codec.oodle;

import org.jspecify.annotations.NullMarked;
