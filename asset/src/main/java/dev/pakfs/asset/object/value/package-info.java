/**
 * Decoded values: a tree that keeps each value's type and stored order. It knows neither bytes nor JSON.
 */
@NullMarked
package dev.pakfs.asset.object.value;

import org.jspecify.annotations.NullMarked;
