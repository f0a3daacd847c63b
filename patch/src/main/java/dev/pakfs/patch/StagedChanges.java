package dev.pakfs.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.StagedPatch;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.StagedFiles;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;

/** The part of a patch that lies outside its containers: the changed staged files, and the list of the removed ones. */
final class StagedChanges {
    private final List<Change> changes;

    StagedChanges(List<Change> changes) {
        this.changes = changes;
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    List<Change> all() {
        return changes;
    }

    List<BuildFile> shipped() {
        return changes.stream().filter(Change::ships).map(Change::file).toList();
    }

    List<String> removed() {
        return changes.stream()
                .filter(Change::removes)
                .map(change -> change.oldFile().path())
                .sorted()
                .toList();
    }

    /** The bytes of {@link StagedPatch#FILE}. A patch with no staged changes has none. */
    byte[] manifest() {
        return isEmpty()
                ? new byte[0]
                : StagedPatch.removing(removed()).toJson().getBytes(UTF_8);
    }

    /** Writes the files and the manifest among the pending outputs. */
    void write(Path folder, PendingOutputs outputs, Comparison comparison) throws PakfsException {
        Path manifest = folder.resolve(StagedPatch.FILE);
        Path root = folder.resolve(StagedPatch.FOLDER);
        if (Files.exists(root, LinkOption.NOFOLLOW_LINKS) && !Files.exists(manifest)) {
            throw PakfsException.output(
                    root,
                    "it is not from an earlier patch, and the staged files would replace it",
                    "Choose another folder");
        }
        Path pending = outputs.folder(root);
        List<BuildFile> files = shipped();
        comparison.hashes().fill(files.stream().map(BuildFile::entry));
        try (JobContext.Task task = comparison
                .context()
                .meter()
                .start("copy", files.stream().mapToLong(BuildFile::size).sum())) {
            for (BuildFile file : files) {
                try {
                    copy(file, pending.resolve(file.path()), comparison.hashes().of(file.entry()));
                } catch (IOException e) {
                    throw PakfsException.unwritable(root.resolve(file.path()), e);
                }
                task.bytesDone().accept(file.size());
            }
        }
        try (OutputFile file = outputs.open(manifest)) {
            file.write(0, manifest());
            file.commit();
        }
    }

    private static void copy(BuildFile file, Path copy, byte[] hash) throws IOException {
        StagedFiles.FileType type = StagedFiles.FileType.of(file.entry());
        Files.createDirectories(requireNonNull(copy.getParent()));
        try (Content content = file.open()) {
            if (type == StagedFiles.FileType.LINK) {
                Files.createSymbolicLink(copy, Path.of(new String(content.bytes(0, (int) content.size()), UTF_8)));
                return;
            }
            try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.CREATE_NEW)) {
                content.forEachPiece((bytes, length) -> out.write(bytes, 0, length));
            }
        }
        if (type == StagedFiles.FileType.EXECUTABLE && !copy.toFile().setExecutable(true, false)) {
            throw new IOException("it cannot be made executable");
        }
        try (Content written = HostFile.open(copy, file.path())) {
            if (!Arrays.equals(ChunkHash.BLAKE3.of(written), hash)) {
                throw new IOException("its copy reads back with other bytes");
            }
        }
    }
}
