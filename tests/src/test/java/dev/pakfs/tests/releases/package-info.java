/**
 * Holds the two promises to users of an earlier release: its commands, options, exit codes, JSON fields and library keep
 * working, and all that it stored still opens. The records and samples are in {@code src/test/releases}, where
 * {@code record.py} wrote them by running that release. When one of these tests fails, fix the product, not the record.
 */
package dev.pakfs.tests.releases;
