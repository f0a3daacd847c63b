package dev.pakfs.vfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The paths that a writer has taken. It refuses what the engine could not tell apart, and spells each folder one way. */
public final class PathSet {
    private final Object subject;
    // By folded path; a folder's ends in a slash.
    private final Map<String, String> spellings = new HashMap<>();

    /** {@code subject} is what a refusal names. */
    public PathSet(Object subject) {
        this.subject = subject;
    }

    /** The path as it must be stored. */
    public String add(String path) throws PakfsException {
        if (path.isEmpty() || path.indexOf('\0') >= 0 || !Names.normalize(path).equals(path)) {
            throw refusal("\"" + path + "\" is not a plain relative path");
        }
        List<String> segments = Names.segments(path);
        if (segments.size() > Limit.DEPTH.max() + 1
                || isOver(Limit.PATH_BYTES, path)
                || segments.stream().anyMatch(name -> isOver(Limit.NAME_BYTES, name))) {
            throw refusal(path + " is too long or too deep to be read back");
        }
        String stored = "";
        for (String segment : segments) {
            String name = stored + segment;
            String folded = Names.fold(name);
            boolean isFile = name.length() == path.length();
            String rival = spellings.getOrDefault(folded, isFile ? spellings.get(folded + "/") : null);
            if (rival != null) {
                throw refusal(path + " and " + rival + " have one name to the engine");
            }
            stored = isFile
                    ? spellings.computeIfAbsent(folded, key -> name)
                    : spellings.computeIfAbsent(folded + "/", key -> name + "/");
        }
        return stored;
    }

    private static boolean isOver(Limit limit, String text) {
        // A character takes three bytes at most.
        return 3L * text.length() > limit.max() && text.getBytes(UTF_8).length > limit.max();
    }

    private PakfsException refusal(String problem) {
        return new PakfsException(PakfsException.Kind.OUTPUT, subject, problem, "Rename it or leave it out");
    }
}
