package dev.pakfs.patch.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.vfs.io.Content;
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
        List<LooseFolder.Member> members = new TreeSet<>(texts.keySet())
                .stream()
                        .map(path ->
                                new LooseFolder.Member(path, texts.get(path).getBytes(UTF_8).length, 0, false))
                        .toList();
        var folder = new LooseFolder(
                "generated", members, file -> Content.of(texts.get(file.path()).getBytes(UTF_8)));
        var layer = new Layer("generated", folder, new Layer.Priority(0, "", false), "");
        return Inventory.of("generated", Tree.merge(List.of(layer), true, warning -> {}));
    }
}
