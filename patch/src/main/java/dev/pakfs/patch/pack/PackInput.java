package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import java.util.List;
import java.util.function.Predicate;

/**
 * What goes into a container.
 *
 * @param items in the order in which they are stored
 * @param deletions the paths that get a delete record
 * @param builds the source, and then the base if there is one
 */
public record PackInput(
        List<BuildFile> items,
        List<String> deletions,
        List<Inventory> builds,
        Predicate<BuildFile> compresses,
        Predicate<BuildFile> encrypts) {}
