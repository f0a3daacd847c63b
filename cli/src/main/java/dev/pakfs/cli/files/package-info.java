/** The commands that look at the files of a build. */
@NullMarked
package dev.pakfs.cli.files;

import org.jspecify.annotations.NullMarked;
