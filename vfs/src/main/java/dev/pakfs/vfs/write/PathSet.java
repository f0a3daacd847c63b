package dev.pakfs.vfs.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Limit;
import dev.pakfs.vfs.tree.Names;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The paths that a writer has taken. It refuses what the engine could not tell apart, and spells each folder one way. */
public final class PathSet {
    private final Object subject;
    // Both by folded path. A folder's ends in a slash, and the root's is empty.
    private final Map<String, UsedPath> files = new HashMap<>();
    private final Map<String, UsedPath> folders = new HashMap<>(Map.of("", new UsedPath("", 0, true)));

    /** A path that only delete records use is not {@code live}, so a patch can turn a file into a folder, and back. */
    private record UsedPath(String spelling, int depth, boolean live) {}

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

    private String add(String path, boolean live) throws PakfsException {
        String folded = Names.fold(path);
        int nameAt = path.lastIndexOf('/') + 1;
        UsedPath folder = folders.get(folded.substring(0, nameAt));
        if (folder == null || (live && !folder.live)) {
            folder = addFolders(path, folded, live);
        }
        String stored = path.startsWith(folder.spelling) ? path : folder.spelling + path.substring(nameAt);
        check(path, path.substring(nameAt), folder.depth);
        UsedPath rival = files.putIfAbsent(folded, new UsedPath(stored, folder.depth, live));
        if (rival != null) {
            throw clash(path, rival);
        }
        checkFree(path, live, folders.get(folded.concat("/")));
        return stored;
    }

    private UsedPath addFolders(String path, String folded, boolean live) throws PakfsException {
        UsedPath folder = requireNonNull(folders.get(""));
        for (int start = 0, slash; (slash = path.indexOf('/', start)) >= 0; start = slash + 1) {
            check(path, path.substring(start, slash), folder.depth);
            checkFree(path, live, files.get(folded.substring(0, slash)));
            folder = folders.merge(
                    folded.substring(0, slash + 1),
                    new UsedPath(folder.spelling + path.substring(start, slash + 1), folder.depth + 1, live),
                    (known, again) -> new UsedPath(known.spelling, known.depth, known.live || live));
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

    private void checkFree(String path, boolean live, @Nullable UsedPath rival) throws PakfsException {
        if (live && rival != null && rival.live) {
            throw clash(path, rival);
        }
    }

    private static boolean isOver(Limit limit, String text) {
        // A character takes three bytes at most.
        return 3L * text.length() > limit.max() && text.getBytes(UTF_8).length > limit.max();
    }

    private PakfsException clash(String path, UsedPath rival) {
        return refusal(path + " and " + rival.spelling + " have one name to the engine");
    }

    private PakfsException refusal(String problem) {
        return new PakfsException(PakfsException.Kind.OUTPUT, subject, problem, "Rename it or leave it out");
    }
}
