package dev.pakfs.patch.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFolder;
import dev.pakfs.vfs.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Builds of generated files, which lie on no disk. */
public final class InMemoryBuilds {
    private InMemoryBuilds() {}

    public static JobContext context() {
        return new JobContext(
                BuildOptions.of(KeyRing.EMPTY, warning -> {}),
                2,
                null,
                true,
                (name, size) -> new JobContext.Task(bytes -> {}, () -> {}),
                note -> {});
    }

    /** A build with each text at its path. */
    public static Inventory of(Map<String, String> texts) throws PakfsException {
        var folder = new LooseFolder(
                "generated", file -> Content.of(texts.get(file.path()).getBytes(UTF_8)));
        for (String path : new TreeSet<>(texts.keySet())) {
            folder.add(
                    path,
                    new Folder.Member(path, Folder.Kind.FILE, texts.get(path).getBytes(UTF_8).length, 0, 0644, ""));
        }
        var layer = new Layer("generated", folder, new Layer.Priority(0, "", false), "");
        return Inventory.of("generated", Tree.merge(List.of(layer), true, warning -> {}));
    }
}
