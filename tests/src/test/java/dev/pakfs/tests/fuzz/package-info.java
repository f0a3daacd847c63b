/** The targets of {@code scripts/fuzz}, and a quick slice of it. */
package dev.pakfs.tests.fuzz;
