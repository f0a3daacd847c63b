/**
 * A build as a live mount. {@link dev.pakfs.mount.Daemon} runs one from start to end and answers on its control socket;
 * {@link dev.pakfs.mount.Mounts} is how other processes find, question and end it. The filesystem itself is in {@link
 * dev.pakfs.mount.fuse}. It may use {@code game}.
 */
@NullMarked
package dev.pakfs.mount;

import org.jspecify.annotations.NullMarked;
