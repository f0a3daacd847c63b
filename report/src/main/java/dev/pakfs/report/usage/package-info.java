/**
 * What recorded runs loaded of a build. {@link dev.pakfs.report.usage.Usage} lays the logs over the build, and the
 * other public classes turn it into JSON, a page or an order file. It reads indexes and package headers, and values only for soft references.
 */
@NullMarked
package dev.pakfs.report.usage;

import org.jspecify.annotations.NullMarked;
