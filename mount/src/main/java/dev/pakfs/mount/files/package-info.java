/**
 * What a mount shows, as numbered nodes: a view that can be exchanged while mounted, and a writable layer over it. It
 * knows only {@code vfs}, and nothing of how requests arrive.
 */
@NullMarked
package dev.pakfs.mount.files;

import org.jspecify.annotations.NullMarked;
