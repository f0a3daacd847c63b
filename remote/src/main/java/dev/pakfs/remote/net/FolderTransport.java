package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's files as objects: a network share, or the folder that a web server serves. */
public final class FolderTransport implements Transport {
    private static final int MAX_WHOLE = 1 << 30;

    public static String version(long size, long modified) {
        return size + "-" + modified;
    }

    @Override
    public ObjectResponse get(Address object, long offset, long length, String version) throws IOException {
        try (HostFile file = HostFile.open(object.path(), object.toString())) {
            long start = Math.min(offset, file.size());
            byte[] bytes = file.bytes(start, (int) Math.min(length == WHOLE ? MAX_WHOLE : length, file.size() - start));
            var head = new ObjectResponse.Head(
                    true, start, bytes.length, file.size(), version(file.size(), file.modified()), file.modified());
            return new ObjectResponse(head, new ByteArrayInputStream(bytes), () -> {}, Duration.ofDays(1));
        }
    }

    /** Other programs add and delete files meanwhile, so one that vanishes is left out. */
    @Override
    public Page list(Address prefix, @Nullable String next) throws PakfsException {
        List<Listed> objects = new ArrayList<>();
        addFiles(prefix.path(), "", objects);
        return new Page(objects, null);
    }

    private static void addFiles(Path folder, String prefix, List<Listed> objects) throws PakfsException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String path = prefix + child.getFileName();
                if (!Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    addFile(child, path, objects);
                } else if (!child.endsWith("lost+found")) {
                    addFiles(child, path + "/", objects);
                }
            }
        } catch (IOException e) {
            if (Files.isDirectory(folder)) {
                throw PakfsException.unreadable(folder, e);
            }
        }
    }

    /** A size or time that cannot be read is a failure: with a time of 0, a live lease would pass for an expired one. */
    private static void addFile(Path file, String path, List<Listed> objects) throws PakfsException {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            if (found.isRegularFile()) {
                objects.add(
                        new Listed(path, found.size(), found.lastModifiedTime().toMillis(), ""));
            }
        } catch (NoSuchFileException e) {
            // It has been deleted since the folder was read.
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
    }

    @Override
    public void delete(Address object) throws PakfsException {
        try {
            Files.deleteIfExists(object.path());
        } catch (IOException e) {
            throw PakfsException.unwritable(object, e);
        }
    }

    @Override
    public void put(Address object, byte[] bytes, int length, boolean immutable) throws PakfsException {
        try {
            Files.createDirectories(object.parent().path());
        } catch (IOException e) {
            throw PakfsException.unwritable(object, e);
        }
        try (var file = new PendingFile(object.path())) {
            file.write(0, ByteBuffer.wrap(bytes, 0, length));
            file.commit();
        }
    }

    @Override
    public String remedyForDenial() {
        return "Check its permissions";
    }
}
