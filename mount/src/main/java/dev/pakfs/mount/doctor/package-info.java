/**
 * Finds out whether this machine can run pakfs, and words the fix where it cannot. {@code LinuxHost} gathers facts,
 * {@code FuseChecks} judges them, and the codecs and a mount are simply tried. Another process serves that mount.
 */
@NullMarked
package dev.pakfs.mount.doctor;

import org.jspecify.annotations.NullMarked;
