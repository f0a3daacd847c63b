/**
 * The entry point, the table of commands and the man page. Each group of commands has a package, in which a command is
 * one class that asks another module and prints the answer. Commands use {@code options}, and both use {@code print}.
 */
@NullMarked
package dev.pakfs.cli;

import org.jspecify.annotations.NullMarked;
