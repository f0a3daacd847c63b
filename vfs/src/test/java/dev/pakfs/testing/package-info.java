/**
 * What the tests of every module share: their needs of the machine, storage in memory, and ways to damage a container.
 */
package dev.pakfs.testing;
