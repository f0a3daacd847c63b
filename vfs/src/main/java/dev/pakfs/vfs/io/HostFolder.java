package dev.pakfs.vfs.io;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A local folder, listed once. */
public final class HostFolder implements Folder {
    private final Path root;
    private final String name;
    private final List<Member> members = new ArrayList<>();
    private final List<String> specialFiles = new ArrayList<>();

    private HostFolder(Path root, String name) {
        this.root = root.toAbsolutePath();
        this.name = name;
    }

    /** Lists all that lies below the root. Links stay links. */
    public static HostFolder list(Path root, String name) throws PakfsException {
        return list(root, name, path -> false);
    }

    /** The same, but a link whose path passes {@code followsLink} is listed as its target, unless it has none. */
    public static HostFolder list(Path root, String name, Predicate<String> followsLink) throws PakfsException {
        var folder = new HostFolder(root, name);
        folder.addChildren("", followsLink, new HashSet<>());
        // The lambda of Comparator.comparing cannot be archived, and would take each command milliseconds to link.
        folder.members.sort((a, b) -> a.path().compareTo(b.path()));
        return folder;
    }

    /** Only these files of a folder, with links followed. */
    public static HostFolder of(Path root, Collection<String> paths) throws PakfsException {
        var folder = new HostFolder(root, root.toString());
        for (String path : new TreeSet<>(paths)) {
            try {
                folder.add(path, true);
            } catch (IOException e) {
                throw PakfsException.unreadable(root.resolve(path), e);
            }
        }
        return folder;
    }

    /** {@code ancestors} holds the real paths of the folders above, so that a link back to one ends the descent. */
    private void addChildren(String prefix, Predicate<String> followsLink, Set<Path> ancestors) throws PakfsException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(root.resolve(prefix))) {
            Path real = root.resolve(prefix).toRealPath();
            if (ancestors.add(real)) {
                for (Path child : children) {
                    String path = prefix + child.getFileName();
                    if (add(path, followsLink.test(path))) {
                        addChildren(path + "/", followsLink, ancestors);
                    }
                }
                ancestors.remove(real);
            }
        } catch (IOException e) {
            throw PakfsException.unreadable(prefix.isEmpty() ? name : name + "/" + prefix, e);
        }
    }

    /** Says whether it is a folder. */
    private boolean add(String path, boolean followsLink) throws IOException {
        Path file = root.resolve(path);
        Class<? extends BasicFileAttributes> type =
                file.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? PosixFileAttributes.class
                        : BasicFileAttributes.class;
        BasicFileAttributes attributes = Files.readAttributes(file, type, LinkOption.NOFOLLOW_LINKS);
        if (attributes.isSymbolicLink() && followsLink && Files.exists(file)) {
            attributes = Files.readAttributes(file, type);
        }
        long modified = attributes.lastModifiedTime().toMillis();
        if (attributes.isSymbolicLink()) {
            members.add(new Member(
                    path,
                    Kind.LINK,
                    0,
                    modified,
                    0777,
                    Files.readSymbolicLink(file).toString()));
        } else if (attributes.isDirectory()) {
            members.add(new Member(path, Kind.FOLDER, 0, modified, mode(attributes), ""));
        } else if (attributes.isRegularFile()) {
            members.add(new Member(path, Kind.FILE, attributes.size(), modified, mode(attributes), ""));
        } else {
            specialFiles.add(path);
        }
        return attributes.isDirectory();
    }

    private static int mode(BasicFileAttributes attributes) {
        if (!(attributes instanceof PosixFileAttributes posix)) {
            return attributes.isDirectory() ? 0755 : 0644;
        }
        int mode = 0;
        for (PosixFilePermission permission : posix.permissions()) {
            mode |= 0400 >> permission.compareTo(PosixFilePermission.OWNER_READ);
        }
        return mode;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Member> members() {
        return Collections.unmodifiableList(members);
    }

    /** The paths of the pipes, sockets and devices, which are no members. */
    public List<String> specialFiles() {
        return Collections.unmodifiableList(specialFiles);
    }

    @Override
    public Storage open(Member member) throws PakfsException {
        return open(member, name + "/" + member.path());
    }

    /** {@code shownName} is what messages call the file. */
    public Storage open(Member member, String shownName) throws PakfsException {
        HostFile file = HostFile.open(root.resolve(member.path()), shownName);
        if (file.size() != member.size() || file.modified() != member.modified()) {
            file.close();
            throw HostFile.changed(shownName);
        }
        return file;
    }

    @Override
    public void close() {}
}
