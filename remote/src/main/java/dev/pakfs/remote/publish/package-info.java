/**
 * Writes published builds into a store.
 */
@NullMarked
package dev.pakfs.remote.publish;

import org.jspecify.annotations.NullMarked;
