/** The commands that look at packages and their imports. */
@NullMarked
package dev.pakfs.cli.packages;

import org.jspecify.annotations.NullMarked;
