/** Builds that lie on a web server or in an object store, and the disk cache in front of them. It may use {@code vfs}. */
@NullMarked
package dev.pakfs.remote;

import org.jspecify.annotations.NullMarked;
