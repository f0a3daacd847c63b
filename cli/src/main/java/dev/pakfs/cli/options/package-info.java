/** The base classes of commands, and the options that several groups of them share. */
@NullMarked
package dev.pakfs.cli.options;

import org.jspecify.annotations.NullMarked;
