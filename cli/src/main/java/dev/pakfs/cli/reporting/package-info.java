/** The command that sums up recorded runs. */
@NullMarked
package dev.pakfs.cli.reporting;

import org.jspecify.annotations.NullMarked;
