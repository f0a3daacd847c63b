/** The command {@code report}, and the HTML pages in a browser. */
package dev.pakfs.tests.report;
