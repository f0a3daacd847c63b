/** Runs pakfs, servers and a browser for the black-box tests, and holds their base classes. */
package dev.pakfs.tests.support;
