/** Mounts of the asset view, through the real kernel. */
package dev.pakfs.tests.mount;
