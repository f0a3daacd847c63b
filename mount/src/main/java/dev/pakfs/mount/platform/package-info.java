/**
 * All that mounting and running do differently on Linux, macOS and Windows. {@link dev.pakfs.mount.platform.Platform} is
 * the border: the daemon, {@code run} and {@code doctor} use it, and never ask which system they are on.
 */
@NullMarked
package dev.pakfs.mount.platform;

import org.jspecify.annotations.NullMarked;
