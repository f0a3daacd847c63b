/**
 * Turns what a user supplies into the packages that a build takes: edited JSON into a package, and one layout into the
 * other. The results are layers of generated files, and nothing here writes a container.
 */
@NullMarked
package dev.pakfs.patch.convert;

import org.jspecify.annotations.NullMarked;
