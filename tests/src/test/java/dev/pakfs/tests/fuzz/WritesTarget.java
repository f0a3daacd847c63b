package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.mount.files.Attributes;
import dev.pakfs.mount.files.Filesystem;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.mount.files.WritableFilesystem;
import dev.pakfs.mount.files.WritesFolder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.ListedView;
import dev.pakfs.vfs.tree.ViewNode;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The folder of a writable layer, as a crash or a user may leave it. Each line of the input makes one thing in the current
 * folder: {@code f} a file, with its text after a colon, {@code l} a link, {@code d} a folder, which it enters, and
 * {@code u} goes up.
 */
final class WritesTarget extends FuzzTarget {
    private static final int MAX_LINES = 24;
    private static final String LONG = "n".repeat(250);

    private final Path root;
    private final Path outside;
    private final ListedView view = new ListedView();

    WritesTarget(Path folder) throws IOException {
        super(folder);
        root = folder.resolve("writes");
        outside = Files.writeString(
                Files.createDirectories(folder.resolve("outside")).resolve("file"), "outside");
        for (String path : List.of("a", "É", "é", "D/a", "D/E/a", LONG)) {
            view.add(path, ViewNode.link("shipped", 1000));
        }
    }

    @Override
    List<byte[]> seeds() {
        String hash = HexFormat.of().formatHex(Sha1.of(LONG.getBytes(UTF_8)));
        return Stream.of(
                        "fa:mine\nf.pakfs-1-deleted.É\nf.pakfs-1-draft.1\ndd\nf.pakfs-1-mode.555\nf.pakfs-1-deleted.E\ndE\nlb\nu\nu\nfA",
                        "f.pakfs-1-deleted-long." + hash + ":" + LONG
                                + "\nl.pakfs-1-deleted.a\nf.pakfs-1-lock\nlD\nf.pakfs-1-mode.700")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    int slice() {
        return 150;
    }

    @Override
    void use(byte[] input) throws IOException {
        lay(new String(input, UTF_8));
        List<String> first;
        try (var disk = new WritesFolder(root, false)) {
            WritableFilesystem files = open(disk);
            first = describe(files, Filesystem.ROOT, "");
            check(first.equals(describe(open(disk), Filesystem.ROOT, "")), "a second mount shows the same");
            removeAll(files, Filesystem.ROOT);
            check(describe(files, Filesystem.ROOT, "").isEmpty(), "all that is shown can be removed");
        }
        check(Files.readString(outside).equals("outside"), "no link is followed");
    }

    private WritableFilesystem open(WritesFolder disk) throws PakfsException {
        return new WritableFilesystem(new ViewFilesystem(view, List.of()), disk, warning -> {});
    }

    private void lay(String script) throws IOException {
        WritesFolder.delete(root);
        Path here = Files.createDirectory(root);
        for (String line :
                script.lines().limit(MAX_LINES).filter(text -> !text.isEmpty()).toList()) {
            String[] parts = line.substring(1).split(":", 2);
            try {
                Path path = here.resolve(parts[0].replace('/', '_'));
                switch (line.charAt(0)) {
                    case 'f' ->
                        Files.writeString(path, parts.length > 1 ? parts[1] : "", StandardOpenOption.CREATE_NEW);
                    case 'l' -> Files.createSymbolicLink(path, outside.toAbsolutePath());
                    case 'd' -> here = Files.createDirectory(path);
                    default -> here = here.equals(root) ? root : here.getParent();
                }
            } catch (FileSystemException | InvalidPathException e) {
                // The host cannot hold that name.
            }
        }
    }

    private static Map<String, Attributes> children(Filesystem files, long folder) throws IOException {
        Map<String, Attributes> children = new TreeMap<>();
        files.children(folder, 0, (name, child, position) -> {
            check(children.put(new String(name, UTF_8), child) == null, "a name is listed once");
            return true;
        });
        return children;
    }

    private static List<String> describe(Filesystem files, long folder, String prefix) throws IOException {
        List<String> lines = new ArrayList<>();
        for (var child : children(files, folder).entrySet()) {
            Attributes is = child.getValue();
            check(files.lookup(folder, child.getKey().getBytes(UTF_8)) == is.node(), "a listed name finds its node");
            check(!child.getKey().startsWith(".pakfs-1-"), "no mark is shown");
            lines.add(prefix + child.getKey() + " " + is.mode() + " " + is.size() + " " + is.modified());
            lines.addAll(is.isFolder() ? describe(files, is.node(), prefix + child.getKey() + "/") : List.of());
        }
        return lines;
    }

    private static void removeAll(WritableFilesystem files, long folder) throws IOException {
        for (var child : children(files, folder).entrySet()) {
            if (child.getValue().isFolder()) {
                removeAll(files, child.getValue().node());
            }
            files.forget(files.remove(
                    folder, child.getKey().getBytes(UTF_8), child.getValue().isFolder()));
        }
    }
}
