/** Arguments and printing. Each command is one class, which asks another module and words the answer. */
@NullMarked
package dev.pakfs.cli;

import org.jspecify.annotations.NullMarked;
