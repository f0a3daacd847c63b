/** Joins {@code diff} and {@code pack}: plans the patch that a comparison calls for, prices it, writes it and checks it. */
@NullMarked
package dev.pakfs.patch;

import org.jspecify.annotations.NullMarked;
