/**
 * The format of published builds and of {@code pack}'s shared store: manifests, piece tables and packs.
 */
@NullMarked
package dev.pakfs.remote.store;

import org.jspecify.annotations.NullMarked;
