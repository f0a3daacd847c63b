/**
 * Summaries of runs and diffs, as JSON and as self-contained pages. {@link dev.pakfs.report.Usage} lays recorded runs
 * over a build, and the other public classes put it into one form each. The pages' markup, styles and scripts are
 * resources of this package. It reads indexes and package headers, and writes only the files that it is given.
 */
@NullMarked
package dev.pakfs.report;

import org.jspecify.annotations.NullMarked;
