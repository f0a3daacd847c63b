package dev.pakfs.game.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.TreeView;
import dev.pakfs.vfs.tree.ViewNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A build's tree with some files replaced by generated ones, all worked out on demand. A folder or a stored file has
 * its number in the tree, and so has the main file that replaces a stored one. Further files, such as a texture's
 * picture, get the numbers above those when they are first found. A stored file wins a name over a generated one.
 */
final class GeneratedView implements ContentView {
    // A build may have this many further files, and this many more for each node of its tree.
    private static final int SPARE_NUMBERS = 1 << 16;
    private static final int NUMBERS_FOR_EACH_NODE = 2;
    // Starting threads costs more than reading fewer headers than this.
    private static final int MIN_HEADERS_IN_PARALLEL = 8;
    // Reading a remote header is mostly waiting.
    private static final int REMOTE_THREADS = 16;
    private static final int[] NONE = {};

    private final Build build;
    private final Tree tree;
    private final TreeView stored;
    private final FileGenerator generator;
    // By stored file, the numbers of its further files; null until they have been looked for.
    private final AtomicReferenceArray<int @Nullable []> furtherFiles;
    // By stored file, one more than the size of its main file; 0 until that has been generated.
    private final AtomicLongArray mainSizes;
    private final List<FurtherFile> furtherByNumber = new ArrayList<>();
    private final Map<Integer, int[]> listedFolders = new ConcurrentHashMap<>();

    private record FurtherFile(int storedFile, String name, AtomicLongArray size) {}

    GeneratedView(Build build, FileGenerator generator) {
        this.build = build;
        this.tree = build.tree();
        this.stored = new TreeView(tree);
        this.generator = generator;
        this.furtherFiles = new AtomicReferenceArray<>(tree.nodeLimit());
        this.mainSizes = new AtomicLongArray(tree.nodeLimit());
    }

    @Override
    public int nodeLimit() {
        return (1 + NUMBERS_FOR_EACH_NODE) * tree.nodeLimit() + SPARE_NUMBERS;
    }

    @Override
    public ViewNode node(int node) {
        if (isFurther(node)) {
            return new GeneratedFile(node, further(node).size, 0);
        }
        return role(node) == FileGenerator.Role.REPLACED ? new GeneratedFile(node, mainSizes, node) : stored.node(node);
    }

    @Override
    public boolean isFolder(int node) {
        return !isFurther(node) && !tree.isFile(node);
    }

    @Override
    public int parent(int node) {
        return tree.parent(storedFile(node));
    }

    @Override
    public byte[] name(int node) {
        if (isFurther(node)) {
            return further(node).name.getBytes(UTF_8);
        }
        return role(node) == FileGenerator.Role.REPLACED ? mainName(node).getBytes(UTF_8) : tree.name(node);
    }

    @Override
    public int storedFile(int file) {
        return isFurther(file) ? further(file).storedFile : file;
    }

    @Override
    public int[] filesFrom(int storedFile) throws PakfsException {
        IntStream main = hasMainFile(storedFile) ? IntStream.of(storedFile) : IntStream.empty();
        return IntStream.concat(main, Arrays.stream(furtherFilesOf(storedFile))).toArray();
    }

    @Override
    public int childCount(int folder) throws PakfsException {
        return isFolder(folder) ? list(folder).length : 0;
    }

    @Override
    public int child(int folder, int index) throws PakfsException {
        return list(folder)[index];
    }

    private int[] list(int folder) throws PakfsException {
        int[] listed = listedFolders.get(folder);
        if (listed == null) {
            int[] children = IntStream.range(0, tree.childCount(folder))
                    .map(index -> tree.child(folder, index))
                    .toArray();
            int[][] shown = new int[children.length][];
            int threads = build.sources().isRemote()
                    ? REMOTE_THREADS
                    : children.length < MIN_HEADERS_IN_PARALLEL ? 1 : TaskPool.CORES;
            TaskPool.forEach(children.length, threads, index -> shown[index] = filesFrom(children[index]));
            listed = Arrays.stream(shown).flatMapToInt(Arrays::stream).sorted().toArray();
            listedFolders.put(folder, listed);
        }
        return listed;
    }

    /** Reads the header of at most the one package that the name could come from, however large the folder is. */
    @Override
    public int lookup(int folder, byte[] name) throws PakfsException {
        if (!isFolder(folder)) {
            return ABSENT;
        }
        String wanted = new String(name, UTF_8);
        int same = storedNode(folder, wanted);
        if (same != ABSENT && role(same) == FileGenerator.Role.STORED) {
            return same;
        }
        for (String sourceName : generator.possibleSources(wanted)) {
            int source = storedNode(folder, sourceName);
            if (source == ABSENT || role(source) != FileGenerator.Role.REPLACED) {
                continue;
            } else if (isSameName(mainName(source), wanted)) {
                return source;
            }
            for (int file : furtherFilesOf(source)) {
                if (isSameName(further(file).name, wanted)) {
                    return file;
                }
            }
        }
        return ABSENT;
    }

    /** Counts by names alone, so it leaves out the further files and the sizes of the generated ones. */
    @Override
    public Totals totals() {
        long files = 0;
        long bytes = 0;
        for (int node = ROOT; node < tree.nodeLimit(); node++) {
            FileGenerator.Role role = tree.isFile(node) ? generator.role(node) : FileGenerator.Role.HIDDEN;
            files += role == FileGenerator.Role.HIDDEN ? 0 : 1;
            bytes += role == FileGenerator.Role.STORED ? tree.entry(node).size() : 0;
        }
        return new Totals(files, bytes);
    }

    private FileGenerator.Role role(int node) {
        return tree.isFile(node) ? generator.role(node) : FileGenerator.Role.STORED;
    }

    private String mainName(int storedFile) {
        return generator.mainName(new String(tree.name(storedFile), UTF_8));
    }

    private static boolean isSameName(String a, String b) {
        return Names.foldAllLetters(a).equals(Names.foldAllLetters(b));
    }

    private int storedNode(int folder, String name) {
        return stored.lookup(folder, name.getBytes(UTF_8));
    }

    private boolean hasMainFile(int node) {
        FileGenerator.Role role = role(node);
        return role == FileGenerator.Role.REPLACED ? isFree(node, mainName(node)) : role == FileGenerator.Role.STORED;
    }

    /** Whether no stored file or folder beside this one shows under the name. */
    private boolean isFree(int storedFile, String name) {
        int rival = storedNode(tree.parent(storedFile), name);
        return rival == ABSENT || role(rival) != FileGenerator.Role.STORED;
    }

    private boolean isFurther(int node) {
        return node >= tree.nodeLimit();
    }

    private synchronized FurtherFile further(int node) {
        return furtherByNumber.get(node - tree.nodeLimit());
    }

    private int[] furtherFilesOf(int storedFile) throws PakfsException {
        int[] known = role(storedFile) == FileGenerator.Role.REPLACED ? furtherFiles.get(storedFile) : NONE;
        return known != null ? known : number(storedFile, generator.furtherNames(storedFile));
    }

    /** Threads may look for one file's further files at once, and the first to arrive here numbers them. */
    private synchronized int[] number(int storedFile, List<String> names) throws PakfsException {
        int[] numbers = furtherFiles.get(storedFile);
        if (numbers == null) {
            int first = tree.nodeLimit() + furtherByNumber.size();
            if (first + names.size() > nodeLimit()) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        tree.path(storedFile),
                        "the build has over " + (nodeLimit() - tree.nodeLimit())
                                + " pictures and sounds, the most that a view of its size holds",
                        "Open fewer containers at once");
            }
            names.stream()
                    .filter(name -> isFree(storedFile, name))
                    .forEach(name -> furtherByNumber.add(new FurtherFile(storedFile, name, new AtomicLongArray(1))));
            numbers = names.isEmpty()
                    ? NONE
                    : IntStream.range(first, tree.nodeLimit() + furtherByNumber.size())
                            .toArray();
            furtherFiles.set(storedFile, numbers);
        }
        return numbers;
    }

    /** It notes its size in a slot of an array, so that a second {@code stat} generates nothing. */
    private final class GeneratedFile implements ViewNode {
        private final int node;
        private final AtomicLongArray sizes;
        private final int slot;

        GeneratedFile(int node, AtomicLongArray sizes, int slot) {
            this.node = node;
            this.sizes = sizes;
            this.slot = slot;
        }

        @Override
        public long modified() {
            return tree.entry(storedFile(node)).modified();
        }

        @Override
        public boolean isSizeKnown() {
            return sizes.get(slot) > 0;
        }

        @Override
        public long size() throws PakfsException {
            return isSizeKnown() ? sizes.get(slot) - 1 : ViewNode.super.size();
        }

        @Override
        public Content open() throws PakfsException {
            Content content = generator.open(storedFile(node), new String(name(node), UTF_8));
            sizes.set(slot, content.size() + 1);
            return content;
        }

        /** Imported packages, Blueprints and the global container all shape the bytes, so any change of layers may. */
        @Override
        public Object identity() {
            return List.of(generator, node);
        }

        @Override
        public List<Entry> madeFrom() {
            int source = storedFile(node);
            PackageGraph graph = build.packages();
            List<Integer> files = graph.containing(source).map(graph::files).orElse(List.of());
            return (files.contains(source) ? files : List.of(source))
                    .stream().map(tree::entry).toList();
        }
    }
}
