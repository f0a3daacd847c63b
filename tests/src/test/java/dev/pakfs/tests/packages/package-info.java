/** The commands on packages and their graph. */
package dev.pakfs.tests.packages;
