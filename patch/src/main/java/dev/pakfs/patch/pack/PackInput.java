package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What goes into one container.
 *
 * @param files in the order in which they are stored
 * @param deletions the paths that get a delete record
 * @param base the build that the container goes with, which knows what a loose package's file does not say
 * @param storedCopy gives the file whose blocks are read for a file: itself, or an equal one that is compressed already
 */
public record PackInput(
        List<BuildFile> files,
        List<String> deletions,
        Inventory source,
        @Nullable Inventory base,
        UnaryOperator<BuildFile> storedCopy,
        Predicate<BuildFile> compresses,
        Predicate<BuildFile> encrypts) {

    /** The source, and then the base if there is one. */
    List<Inventory> builds() {
        return base == null ? List.of(source) : List.of(source, base);
    }

    /** The paths that the container's indexes will hold. */
    Stream<String> paths() {
        return Stream.concat(
                files.stream().filter(file -> !file.isNameless()).map(BuildFile::path), deletions.stream());
    }
}
