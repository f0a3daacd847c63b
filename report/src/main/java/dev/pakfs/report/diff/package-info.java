/** The difference between two builds, as JSON and as a page. */
@NullMarked
package dev.pakfs.report.diff;

import org.jspecify.annotations.NullMarked;
