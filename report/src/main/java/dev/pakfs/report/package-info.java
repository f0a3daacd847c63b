/** Summaries of runs and diffs, order files and HTML pages. It may use {@code patch}. */
@NullMarked
package dev.pakfs.report;

import org.jspecify.annotations.NullMarked;
