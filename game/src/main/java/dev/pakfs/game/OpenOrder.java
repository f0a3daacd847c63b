package dev.pakfs.game;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.pakfs.asset.PackageGraph;
import dev.pakfs.asset.PackageNode;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.Tree;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A recorded run, matched against a build: our fileopen log or trace, the engine's own logs, or an order file.
 *
 * @param files in the order first opened
 * @param packages likewise
 */
public record OpenOrder(List<Integer> files, List<PackageNode> packages) {
    private static final int MAX_BYTES = 1 << 30;
    private static final Pattern LINE = Pattern.compile("[\"'](.+)[\"'][\\s,;]*\\d*|(.+?)(?:[\\s,;]+\\d+)?");
    private static final Pattern COMMENT = Pattern.compile("(?:#|//).*|");

    /** Lines that name nothing in the build are counted in a warning, and a log with no other is an error. */
    public static OpenOrder read(Path log, PackageGraph graph, Consumer<String> warnings) throws PakfsException {
        Set<Integer> files = new LinkedHashSet<>();
        Set<PackageNode> packages = new LinkedHashSet<>();
        Set<String> subjects = subjects(log);
        int unmatched = 0;
        for (String subject : subjects) {
            int file = find(graph.tree(), subject);
            PackageNode node =
                    file != Tree.ABSENT ? graph.containing(file).orElse(null) : Lookup.asPackage(graph, subject);
            if (file != Tree.ABSENT) {
                files.add(file);
            } else if (node != null && graph.isPresent(node)) {
                // The IoStore loader logs a package by its name.
                files.addAll(graph.files(node).stream().limit(1).toList());
            } else {
                unmatched++;
            }
            if (node != null && graph.isPresent(node)) {
                packages.add(node);
            }
        }
        if (unmatched == subjects.size()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    log,
                    "none of its " + unmatched + " lines names a file of this build",
                    "Give a log that was recorded with it");
        } else if (unmatched > 0) {
            warnings.accept(
                    log + ": " + unmatched + " of its " + subjects.size() + " lines name nothing in this build.");
        }
        return new OpenOrder(List.copyOf(files), List.copyOf(packages));
    }

    private static Set<String> subjects(Path log) throws PakfsException {
        Set<String> subjects = new LinkedHashSet<>();
        for (String text : TextFile.read(log, MAX_BYTES).split("\n", -1)) {
            String line = text.strip().replaceAll("[\\p{Pi}\\p{Pf}]", "\"");
            Matcher parts = LINE.matcher(line);
            if (line.startsWith("{")) {
                subjects.add(tracedPath(line));
            } else if (!COMMENT.matcher(line).matches() && parts.matches()) {
                subjects.add(parts.group(parts.group(1) != null ? 1 : 2));
            }
        }
        return subjects;
    }

    private static String tracedPath(String line) {
        try {
            JsonElement path = JsonParser.parseString(line).getAsJsonObject().get("path");
            return path != null && path.isJsonPrimitive() ? path.getAsString() : line;
        } catch (JsonParseException e) {
            // The last line of a trace that was cut off.
            return line;
        }
    }

    /** The engine logs some paths whole, from the drive down, so leading folders are dropped until the rest is found. */
    private static int find(Tree tree, String subject) {
        List<String> segments = Names.segments(Names.normalize(subject));
        for (int skipped = 0; skipped < Math.max(1, segments.size() - 1); skipped++) {
            int node =
                    tree.find(String.join("/", segments.subList(Math.min(skipped, segments.size()), segments.size())));
            if (node != Tree.ABSENT && tree.isFile(node)) {
                return node;
            }
        }
        return Tree.ABSENT;
    }
}
