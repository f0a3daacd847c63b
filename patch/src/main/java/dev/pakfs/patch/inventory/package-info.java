/**
 * The files of a build, with their content hashes and the formats of their containers. An {@link
 * dev.pakfs.patch.inventory.Inventory} reads the same whether it comes from an open build or from a snapshot. This
 * package neither compares nor writes containers.
 */
@NullMarked
package dev.pakfs.patch.inventory;

import org.jspecify.annotations.NullMarked;
