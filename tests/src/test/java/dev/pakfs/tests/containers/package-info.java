/** The commands on the files of containers: formats, keys, layers, damage and limits. */
package dev.pakfs.tests.containers;
