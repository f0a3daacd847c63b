/** Standard output and error: lines, JSON, sizes and progress bars. */
@NullMarked
package dev.pakfs.cli.print;

import org.jspecify.annotations.NullMarked;
