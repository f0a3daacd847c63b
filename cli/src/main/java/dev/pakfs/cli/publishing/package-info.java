/**
 * The commands for published builds and their store.
 */
@NullMarked
package dev.pakfs.cli.publishing;

import org.jspecify.annotations.NullMarked;
