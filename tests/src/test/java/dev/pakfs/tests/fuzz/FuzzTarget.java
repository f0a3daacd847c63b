package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.samples.Sample;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One parser, with sound inputs to start from and the rules that hold for every input. */
abstract class FuzzTarget implements AutoCloseable {
    /** Longer inputs reach no more code, and take longer. */
    static final int MAX_INPUT = 1 << 15;

    /** Empty, and the target's own. */
    final Path folder;

    private final Dispatcher dispatcher = new Dispatcher(1 << 20, 1, OodleDecompressor::new);

    FuzzTarget(Path folder) {
        this.folder = folder;
    }

    /** Sound inputs that are made here. */
    abstract List<byte[]> seeds() throws IOException;

    /** Inputs from the engine's own files. */
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        return List.of();
    }

    /** How many mutations the ordinary tests have time for. */
    int slice() {
        return 2000;
    }

    /** Parses the input and uses all that it gave. Any failure but a {@link PakfsException} is a finding. */
    abstract void use(byte[] input) throws IOException;

    /** False if the input was refused. */
    @CanIgnoreReturnValue
    final boolean accepts(byte[] input) throws IOException {
        try {
            use(input);
            return true;
        } catch (PakfsException e) {
            return false;
        }
    }

    final OpenContext context() {
        var keys = new KeyRing(List.of(new KeyRing.Key(null, Sample.KEY)));
        return new OpenContext(keys, dispatcher, warning -> {}, header -> {});
    }

    /** The input as a file. */
    final Path saved(byte[] input) throws IOException {
        return Files.write(folder.resolve("input"), input);
    }

    static Tree treeOf(Container container) {
        var layer = new Layer("input", container, new Layer.Priority(3, "", false), "input");
        return Tree.merge(List.of(layer), true, warning -> {});
    }

    static List<Path> filesIn(Path folder, String extension) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        }
    }

    /** Each text as an editor on Linux saves it, and as Notepad may. */
    static List<byte[]> texts(String... texts) {
        return Stream.of(texts)
                .flatMap(text ->
                        Stream.of(text.getBytes(UTF_8), ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE)))
                .toList();
    }

    /** An assertion that costs nothing while it holds. */
    static void check(boolean holds, String rule) {
        if (!holds) {
            throw new AssertionError("broken: " + rule);
        }
    }

    @Override
    public void close() {
        dispatcher.close();
    }
}
