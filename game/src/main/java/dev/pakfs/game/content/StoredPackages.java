package dev.pakfs.game.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.graph.PackageEntries;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.game.source.Build;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.DistinctWarnings;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Finds and opens a build's packages by their files in its tree, for the views that show them in another form. */
final class StoredPackages {

    private final Build build;
    private final Tree tree;
    private final Consumer<String> warnings;

    StoredPackages(Build build) {
        this.build = build;
        this.tree = build.tree();
        this.warnings = new DistinctWarnings(build.sources().options().warnings());
    }

    PackageGraph graph() {
        return build.packages();
    }

    Entry entry(int file) {
        return tree.entry(file);
    }

    String path(int file) {
        return tree.path(file);
    }

    String name(int file) {
        return new String(tree.name(file), UTF_8);
    }

    /** The file with this name in the folder of another. */
    OptionalInt beside(int file, String name) {
        byte[] bytes = name.getBytes(UTF_8);
        int node = tree.lookup(tree.parent(file), bytes, 0, bytes.length);
        return node != Tree.ABSENT && tree.isFile(node) ? OptionalInt.of(node) : OptionalInt.empty();
    }

    /** The header of the package that a file is a part of, if it is there. */
    OptionalInt headerOf(int file, PackageFile part) {
        OptionalInt asset = beside(file, part.stem() + PackageFile.ASSET);
        return asset.isPresent() ? asset : beside(file, part.stem() + PackageFile.MAP);
    }

    OptionalInt uexpOf(int header) {
        return beside(header, PackageFile.of(name(header)).orElseThrow().stem() + PackageFile.EXPORTS);
    }

    PackageNode node(int header) {
        return graph().containing(header).orElseThrow();
    }

    /** Whether the game would load this very file for its package's name. Two paths can give one name. */
    boolean isLoaded(int header) {
        return graph().entry(node(header)).equals(Optional.of(tree.entry(header)));
    }

    /** The caller closes it. */
    CookedPackage open(int header) throws PakfsException {

        Entry entry = tree.entry(header);
        OptionalInt uexp = entry.isChunk() ? OptionalInt.empty() : uexpOf(header);
        return PackageEntries.open(entry, uexp.isPresent() ? tree.entry(uexp.getAsInt()) : null);
    }

    /** Whether the bytes were read, and make no package. That is so at every try, unlike a failure to read them. */
    boolean isUnparsable(int header, PakfsException failure) {
        return failure.subject().endsWith(PackageEntries.subject(tree.entry(header)));
    }

    /** Whether a later try may succeed, as when a server does not answer. */
    static boolean mayPass(PakfsException failure) {
        return failure.kind() == PakfsException.Kind.MISSING;
    }

    void warnOnce(String line) {
        warnings.accept(line);
    }
}
