/** The commands that make, query, change and end mounts. */
@NullMarked
package dev.pakfs.cli.mounting;

import org.jspecify.annotations.NullMarked;
