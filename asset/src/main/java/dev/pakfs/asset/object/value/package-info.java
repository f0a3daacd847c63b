/**
 * Decoded values: a tree that keeps each value's type and stored order, and what can be done with such trees alone, such
 * as comparing and merging. It knows neither bytes nor JSON.
 */
@NullMarked
package dev.pakfs.asset.object.value;

import org.jspecify.annotations.NullMarked;
