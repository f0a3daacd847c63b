package dev.pakfs.game.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import java.util.List;
import java.util.Optional;

/**
 * The file that marks the output of {@code patch} when staged files have changed. Such a folder has its containers at
 * the top, and the added and changed staged files below {@link #FOLDER}.
 *
 * @param v the version of this format
 * @param removed the paths of the staged files that are gone, from the staged build's root
 */
public record StagedPatch(int v, List<String> removed) {
    public static final String FILE = "pakfs-patch.json";
    public static final String FOLDER = "staged";

    private static final int VERSION = 1;
    private static final int MAX_BYTES = 256 << 20;

    public static StagedPatch removing(List<String> paths) {
        return new StagedPatch(VERSION, List.copyOf(paths));
    }

    static StagedPatch read(SourceFile file) throws PakfsException {
        try (Storage stored = file.open()) {
            if (stored.size() > MAX_BYTES) {
                throw PakfsException.damaged(file, "it has over " + MAX_BYTES + " bytes");
            }
            StagedPatch read =
                    new Gson().fromJson(new String(stored.bytes(0, (int) stored.size()), UTF_8), StagedPatch.class);
            if (read != null && read.v > VERSION) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED, file, "it is of a later format", "Use a newer pakfs");
            } else if (read == null || read.v != VERSION || read.removed == null || read.removed.contains(null)) {
                throw PakfsException.damaged(file, "it lacks \"v\": 1 or the list \"removed\"");
            }
            return read;
        } catch (JsonParseException e) {
            throw PakfsException.damaged(file, "it is not the JSON that pakfs patch writes")
                    .causedBy(e);
        }
    }

    public String toJson() {
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(this) + "\n";
    }

    /** Where a file of the patch's folder lies in the staged build, if it is one of the staged files. */
    static Optional<String> stagedPath(String path) {
        return path.startsWith(FOLDER + "/") ? Optional.of(path.substring(FOLDER.length() + 1)) : Optional.empty();
    }
}
