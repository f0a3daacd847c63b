/**
 * A view as a live mount. {@link dev.pakfs.mount.daemon.Daemon} runs one from start to end and answers on its control
 * socket; {@link dev.pakfs.mount.daemon.Mounts} is how other processes find, query and end it. It may use {@code game}.
 */
@NullMarked
package dev.pakfs.mount.daemon;

import org.jspecify.annotations.NullMarked;
