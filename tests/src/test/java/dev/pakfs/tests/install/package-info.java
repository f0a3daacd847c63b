/** The launcher, the packages, and the manual's examples. */
package dev.pakfs.tests.install;
