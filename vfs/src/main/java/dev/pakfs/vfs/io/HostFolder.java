package dev.pakfs.vfs.io;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A local folder. Links in it stay links. */
public final class HostFolder implements Folder {
    private final Path root;
    private final String name;
    private final List<Member> members = new ArrayList<>();

    private HostFolder(Path root, String name) {
        this.root = root.toAbsolutePath();
        this.name = name;
    }

    public static HostFolder list(Path root, String name) throws PakfsException {
        var folder = new HostFolder(root, name);
        folder.add("");
        folder.members.sort(Comparator.comparing(Member::path));
        return folder;
    }

    /** Only these files of a folder, with links followed. */
    public static HostFolder of(Path root, List<String> paths) throws PakfsException {
        var folder = new HostFolder(root, root.toString());
        for (String path : paths) {
            Path file = root.resolve(path);
            try {
                BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
                folder.members.add(new Member(
                        path, Kind.FILE, is.size(), is.lastModifiedTime().toMillis(), mode(file), ""));
            } catch (IOException e) {
                throw PakfsException.unreadable(file, e);
            }
        }
        folder.members.sort(Comparator.comparing(Member::path));
        return folder;
    }

    private void add(String prefix) throws PakfsException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(root.resolve(prefix))) {
            for (Path child : children) {
                String path = prefix + child.getFileName();
                BasicFileAttributes is =
                        Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                long modified = is.lastModifiedTime().toMillis();
                if (is.isSymbolicLink()) {
                    members.add(new Member(
                            path,
                            Kind.LINK,
                            0,
                            modified,
                            0777,
                            Files.readSymbolicLink(child).toString()));
                } else if (is.isDirectory()) {
                    members.add(new Member(path, Kind.FOLDER, 0, modified, mode(child), ""));
                    add(path + "/");
                } else if (is.isRegularFile()) {
                    members.add(new Member(path, Kind.FILE, is.size(), modified, mode(child), ""));
                }
            }
        } catch (IOException e) {
            throw PakfsException.unreadable(name + "/" + prefix, e);
        }
    }

    private static int mode(Path path) throws IOException {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return Files.isDirectory(path) ? 0755 : 0644;
        }
        int mode = 0;
        for (PosixFilePermission permission : Files.getPosixFilePermissions(path)) {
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

    @Override
    public Storage open(Member member) throws PakfsException {
        HostFile file = HostFile.open(root.resolve(member.path()), name + "/" + member.path());
        if (file.size() != member.size() || file.modified() != member.modified()) {
            file.close();
            throw HostFile.changed(file.name());
        }
        return file;
    }

    @Override
    public void close() {}
}
