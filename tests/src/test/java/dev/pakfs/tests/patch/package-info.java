/** The commands {@code pack}, {@code snapshot}, {@code diff} and {@code patch}. */
package dev.pakfs.tests.patch;
