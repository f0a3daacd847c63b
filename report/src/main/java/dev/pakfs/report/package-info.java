/**
 * Writes the self-contained HTML pages, whose markup, styles and scripts are resources of this package. The subpackages
 * supply the data. The module writes only the files that it is given.
 */
@NullMarked
package dev.pakfs.report;

import org.jspecify.annotations.NullMarked;
