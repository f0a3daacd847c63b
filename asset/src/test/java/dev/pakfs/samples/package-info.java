/**
 * Builders of containers and packages, for the tests of this module and of all above it. The benchmarks and the demo
 * compile this folder too, so nothing in it may use JUnit or AssertJ.
 */
@NullMarked
package dev.pakfs.samples;

import org.jspecify.annotations.NullMarked;
