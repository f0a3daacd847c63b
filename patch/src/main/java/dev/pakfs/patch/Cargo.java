package dev.pakfs.patch;

import java.util.List;
import java.util.function.Predicate;

/**
 * What goes into a container.
 *
 * @param items in the order in which they are stored
 * @param deletions the paths that get a delete record
 * @param builds the source, and then the base if there is one
 */
record Cargo(
        List<Item> items,
        List<String> deletions,
        List<Inventory> builds,
        Predicate<Item> compresses,
        Predicate<Item> encrypts) {}
