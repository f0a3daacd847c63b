/** Runs a command in a mount, forwards signals to it, and waits for all the processes that it starts. */
@NullMarked
package dev.pakfs.mount.run;

import org.jspecify.annotations.NullMarked;
