package dev.pakfs.patch.convert;

import dev.pakfs.asset.graph.ImportCheck;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.edit.PackageEdit;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The files that edits of values have made, as a layer above the sources that they came from. Threads may add to it. */
public final class EditedFiles {
    private static final String LAYER = "the edited files";

    private final Map<String, ConvertedPackages.Member> members = new TreeMap<>();
    private final Map<String, PackageEdit> packages = new TreeMap<>();
    private final Decoders decoders;

    /** Makes the decoder of a build, with the user's mappings. Most runs need none, and so never read those. */
    public interface Decoders {
        ObjectDecoder of(PackageGraph graph) throws PakfsException;
    }

    public EditedFiles(Decoders decoders) {
        this.decoders = decoders;
    }

    /** Adds a package in the legacy layout. Packing converts it if the target is IoStore. */
    public synchronized void addPackage(BuildFile original, PackageEdit edit, BuildFile source) {
        packages.put(original.path(), edit);
        add(original.path(), edit.header(), source);
        add(original.withSuffix(PackageFile.EXPORTS), edit.exportData(), source);
    }

    /** {@code source} is the file that the bytes were made from. */
    public synchronized void add(String path, byte[] bytes, BuildFile source) {
        put(path, bytes.length, source, opened -> Content.of(bytes));
    }

    /** Puts a file of a lower layer on top. */
    public synchronized void raise(BuildFile file) throws PakfsException {
        try (Content content = file.open()) {
            add(file.path(), DataFile.bytesOf(content, file.path()), file);
        }
    }

    public synchronized void hide(BuildFile file) {
        put(file.path(), 0, file, null);
    }

    /** The same build with these files above it. */
    public synchronized Inventory over(Inventory source) throws PakfsException {
        if (members.isEmpty()) {
            return source;
        }
        var priority = new Layer.Priority(Long.MAX_VALUE - 1, "edited", true);
        return source.with(
                new Layer(LAYER, new ConvertedPackages(LAYER, List.copyOf(members.values())), priority, LAYER));
    }

    public synchronized boolean hasPackages() {
        return !packages.isEmpty();
    }

    /**
     * Decodes each edited package as a game would load it, and compares it with its JSON. It may import nothing that is
     * missing, but for what the original did.
     *
     * @param modded the base with the finished mod over it
     */
    public synchronized void verify(Inventory base, Tree modded) throws PakfsException {
        if (packages.isEmpty()) {
            return;
        }
        var graph = new PackageGraph(modded, warning -> {});
        ObjectDecoder decoder = decoders.of(graph);
        for (Map.Entry<String, PackageEdit> edit : packages.entrySet()) {
            int file = modded.find(edit.getKey());
            if (file == Tree.ABSENT) {
                continue;
            }
            PackageNode node = graph.containing(file).orElseThrow();
            edit.getValue().verify(decoder.decode(node));
            Set<String> missing = new TreeSet<>(ImportCheck.missingImports(graph, node));
            if (!missing.isEmpty()) {
                missing.removeAll(ImportCheck.missingImports(
                        base.packages(), base.packages().withId(node.id())));
            }
            if (!missing.isEmpty()) {
                throw PakfsException.usage(
                        edit.getKey(),
                        "with this edit it imports " + String.join(", ", missing) + ", which the game would not find",
                        "Undo that change");
            }
        }
    }

    private void put(String path, long size, BuildFile source, ConvertedPackages.@Nullable Converter content) {
        members.put(Names.fold(path), new ConvertedPackages.Member(path, size, source.entry(), content, new long[0]));
    }
}
