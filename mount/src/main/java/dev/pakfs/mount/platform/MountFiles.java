package dev.pakfs.mount.platform;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The list of mounts where the kernel offers none: each daemon keeps one small file in the private folder. */
final class MountFiles {
    private static final int VERSION = 1;

    /** The start time tells the daemon from a later process with the same id. */
    private record MountFile(int version, String directory, long pid, long startMillis) {}

    private MountFiles() {}

    static void write(MountEntry own) throws PakfsException {
        Path file = own.folder().mountFile(own.pid());
        var content =
                new MountFile(VERSION, own.directory().toString(), own.pid(), startMillis(ProcessHandle.current()));
        try {
            Files.writeString(file, new Gson().toJson(content));
        } catch (IOException e) {
            throw PakfsException.unwritable(file, e);
        }
    }

    static List<MountEntry> list(PrivateFolder folder) {
        return folder.list(".mount").stream()
                .flatMap(file -> read(file).stream())
                .sorted(Comparator.comparingLong(MountFile::startMillis))
                .map(file -> new MountEntry(Path.of(file.directory), file.pid, folder))
                .toList();
    }

    static MountEntry.State state(MountEntry mount) {
        Optional<Long> started =
                ProcessHandle.of(mount.pid()).filter(ProcessHandle::isAlive).map(MountFiles::startMillis);
        Optional<Long> recorded = read(mount.folder().mountFile(mount.pid())).map(MountFile::startMillis);
        return started.isPresent() && started.equals(recorded) ? MountEntry.State.ALIVE : MountEntry.State.DEAD;
    }

    /** Empty if the file is being written or deleted just now, or is of another version. */
    private static Optional<MountFile> read(Path file) {
        try {
            return Optional.ofNullable(new Gson().fromJson(Files.readString(file), MountFile.class))
                    .filter(content -> content.version == VERSION);
        } catch (IOException | JsonParseException e) {
            return Optional.empty();
        }
    }

    private static long startMillis(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
}
