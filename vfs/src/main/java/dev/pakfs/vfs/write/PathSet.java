package dev.pakfs.vfs.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.ObjectHashSet;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Limit;
import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The paths that a writer has taken. It refuses what the engine could not tell apart, and spells each folder one way. */
public final class PathSet {
    private final Object subject;
    private final AnyCaseSet files = new AnyCaseSet();
    private final ObjectHashSet<String> deleteRecords = new ObjectHashSet<>();
    // By folded path, which ends in a slash. The root's is empty.
    private final Map<String, UsedFolder> folders = new HashMap<>(Map.of("", new UsedFolder("", 0, true)));

    /** A folder that only delete records use is not {@code live}, so a patch can turn a file into a folder, and back. */
    private record UsedFolder(String spelling, int depth, boolean live) {}

    /** Finds a path in any letter case without keeping a folded copy, since a container may hold millions. */
    private static final class AnyCaseSet extends ObjectHashSet<String> {
        @Override
        protected int hashKey(String path) {
            return super.hashKey(Names.fold(path));
        }

        @Override
        protected boolean equals(Object first, Object second) {
            return Names.fold((String) first).equals(Names.fold((String) second));
        }

        @Nullable
        String spellingOf(String path) {
            int index = indexOf(path);
            return indexExists(index) ? indexGet(index) : null;
        }
    }

    /** {@code subject} is what a refusal names. */
    public PathSet(Object subject) {
        this.subject = subject;
    }

    /** Adds a file, and returns its path as it must be stored. */
    public String add(String path) throws PakfsException {
        return add(path, true);
    }

    /** Adds a delete record, and returns its path as it must be stored. */
    public String addDeleted(String path) throws PakfsException {
        return add(path, false);
    }

    /** Call it after the last file. It frees memory for the writer to build its index in. */
    public void release() {
        files.release();
        deleteRecords.release();
    }

    private String add(String path, boolean live) throws PakfsException {
        String folded = Names.fold(path);
        int nameAt = path.lastIndexOf('/') + 1;
        UsedFolder folder = folders.get(folded.substring(0, nameAt));
        if (folder == null || (live && !folder.live)) {
            folder = addFolders(path, folded, live);
        }
        String stored = path.startsWith(folder.spelling) ? path : folder.spelling + path.substring(nameAt);
        check(path, path.substring(nameAt), folder.depth);
        if (!files.add(stored)) {
            throw clash(path, requireNonNull(files.spellingOf(stored)));
        }
        UsedFolder rival = folders.get(folded.concat("/"));
        if (!live) {
            deleteRecords.add(stored);
        } else if (rival != null && rival.live) {
            throw clash(path, rival.spelling);
        }
        return stored;
    }

    private UsedFolder addFolders(String path, String folded, boolean live) throws PakfsException {
        UsedFolder folder = requireNonNull(folders.get(""));
        for (int start = 0, slash; (slash = path.indexOf('/', start)) >= 0; start = slash + 1) {
            check(path, path.substring(start, slash), folder.depth);
            String rival = files.spellingOf(path.substring(0, slash));
            if (live && rival != null && !deleteRecords.contains(rival)) {
                throw clash(path, rival);
            }
            folder = folders.merge(
                    folded.substring(0, slash + 1),
                    new UsedFolder(folder.spelling + path.substring(start, slash + 1), folder.depth + 1, live),
                    (known, again) -> new UsedFolder(known.spelling, known.depth, known.live || live));
        }
        return folder;
    }

    private void check(String path, String name, int depth) throws PakfsException {
        if (name.isEmpty()
                || name.equals(".")
                || name.equals("..")
                || name.indexOf('\0') >= 0
                || name.indexOf('\\') >= 0) {
            throw refusal("\"" + path + "\" is not a plain relative path");
        } else if (depth > Limit.DEPTH.max() || isOver(Limit.PATH_BYTES, path) || isOver(Limit.NAME_BYTES, name)) {
            throw refusal(path + " is too long or too deep to be read back");
        }
    }

    private static boolean isOver(Limit limit, String text) {
        // A character takes three bytes at most.
        return 3L * text.length() > limit.max() && text.getBytes(UTF_8).length > limit.max();
    }

    private PakfsException clash(String path, String rival) {
        return refusal(path + " and " + rival + " have one name to the engine");
    }

    private PakfsException refusal(String problem) {
        return new PakfsException(PakfsException.Kind.OUTPUT, subject, problem, "Rename it or leave it out");
    }
}
