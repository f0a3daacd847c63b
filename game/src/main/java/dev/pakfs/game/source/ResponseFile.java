package dev.pakfs.game.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.game.text.TextFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.HostFolder;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.LooseFiles;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files that an UnrealPak response file lists, as a layer. A line is a source, a destination and switches. */
public final class ResponseFile implements LooseFiles {
    private static final int MAX_BYTES = 1 << 30;
    private static final Pattern WILDCARD = Pattern.compile("(.*/)?\\*(\\.\\*)?");
    private static final List<String> IGNORED = List.of("-rehydrate");

    private final Path file;
    private final Consumer<String> warnings;
    private final EntryNames names;
    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Row> byDestination = new HashMap<>();
    private final Set<String> unknownSwitches = new TreeSet<>();
    private int line;

    /** A delete record has no source. */
    private record Row(
            @Nullable Path source, String destination, long size, long modified, Set<String> switches, int line) {}

    private ResponseFile(Path file, Consumer<String> warnings) throws PakfsException {
        this.file = file;
        this.warnings = warnings;
        this.names = new EntryNames(file.toString(), "");
    }

    /** A relative source is looked for in the working folder, and then beside the file. */
    public static ResponseFile read(Path file, Consumer<String> warnings) throws PakfsException {
        var response = new ResponseFile(file, warnings);
        for (String text : TextFile.read(file, MAX_BYTES).split("\n", -1)) {
            response.line++;
            response.parse(text.strip());
        }
        if (response.rows.isEmpty()) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    file,
                    "it lists no files",
                    "Write a source and a destination on each line");
        } else if (!response.unknownSwitches.isEmpty()) {
            warnings.accept(file + ": the switch "
                    + response.unknownSwitches.iterator().next() + " is unknown, and is ignored.");
        }
        return response;
    }

    /** Above all other layers. */
    public Layer layer() {
        var priority = new Layer.Priority(2 * Layer.Priority.LOOSE, "a response file lies above all else", true);
        return new Layer(file.toString(), this, priority, file.toString());
    }

    public boolean compresses(int entry) {
        return rows.get(entry).switches.contains("-compress");
    }

    public boolean encrypts(int entry) {
        return rows.get(entry).switches.contains("-encrypt");
    }

    public boolean compressesAny() {
        return IntStream.range(0, rows.size()).anyMatch(this::compresses);
    }

    public boolean encryptsAny() {
        return IntStream.range(0, rows.size()).anyMatch(this::encrypts);
    }

    /** Refuses an output that is one of the listed files. */
    public void checkOutput(Path output) throws PakfsException {
        try {
            long size = Files.exists(output) ? Files.size(output) : -1;
            for (Row row : rows) {
                if (row.source != null && row.size == size && Files.isSameFile(row.source, output)) {
                    throw SourceGuard.refusal(output);
                }
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(output, e);
        }
    }

    private void parse(String text) throws PakfsException {
        if (text.isEmpty() || text.startsWith("#") || text.startsWith("// ") || text.startsWith(";")) {
            return;
        }
        List<String> paths = new ArrayList<>();
        Set<String> switches = new HashSet<>();
        split(text, paths, switches);
        if (paths.isEmpty() || paths.size() > 2 || paths.contains("")) {
            throw failure("it must hold a source, a destination and switches", "Put each path in double quotes");
        }
        String source = paths.get(0).replace('\\', '/');
        String destination = paths.get(paths.size() - 1).replace('\\', '/');
        Matcher wildcard = WILDCARD.matcher(source);
        if (switches.contains("-delete")) {
            add(new Row(null, Names.normalize(source), 0, 0, switches, line));
        } else if (wildcard.matches()) {
            addFolder(locate(requireNonNullElse(wildcard.group(1), ".")), withoutWildcard(destination), switches);
        } else {
            addPath(locate(source), destination, switches);
        }
    }

    /** Blanks separate words and double quotes group them, with no escapes. A word processor's quotes do too. */
    private void split(String text, List<String> paths, Set<String> switches) throws PakfsException {
        String line = text.indexOf('"') >= 0 ? text : text.replaceAll("[\\u201C\\u201D\\u201E]", "\"");
        for (int at = 0; at < line.length(); ) {
            int end = at;
            if (line.charAt(at) == '"') {
                end = line.indexOf('"', at + 1);
                if (end < 0) {
                    throw failure("a quote is not closed", "Put each path in double quotes");
                }
                paths.add(line.substring(at + 1, end));
            } else {
                while (end < line.length() && !Character.isWhitespace(line.charAt(end))) {
                    end++;
                }
                String word = line.substring(at, end);
                if (!word.startsWith("-") && !word.isEmpty()) {
                    paths.add(word);
                } else if (List.of("-compress", "-encrypt", "-delete").contains(Names.fold(word))) {
                    switches.add(Names.fold(word));
                } else if (!word.isEmpty() && !IGNORED.contains(Names.fold(word))) {
                    unknownSwitches.add(word);
                }
            }
            at = end + 1;
        }
    }

    private static String withoutWildcard(String destination) {
        Matcher wildcard = WILDCARD.matcher(destination);
        return wildcard.matches() ? requireNonNullElse(wildcard.group(1), "") : destination;
    }

    private Path locate(String source) throws PakfsException {
        try {
            for (Path path : List.of(Path.of(source), file.resolveSibling(source))) {
                if (Files.exists(path)) {
                    return path;
                }
            }
        } catch (InvalidPathException e) {
            // No such file can exist.
        }
        throw new PakfsException(
                PakfsException.Kind.MISSING,
                file,
                "line " + line + ": " + source + " does not exist",
                "Check the path; a relative one starts in the working folder or beside this file");
    }

    private void addPath(Path source, String destination, Set<String> switches) throws PakfsException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(source, BasicFileAttributes.class);
            if (attributes.isDirectory()) {
                addFolder(source, destination, switches);
            } else {
                String path =
                        Names.normalize(destination.endsWith("/") ? destination + source.getFileName() : destination);
                add(new Row(
                        source,
                        path,
                        attributes.size(),
                        attributes.lastModifiedTime().toMillis(),
                        switches,
                        line));
            }
        } catch (IOException e) {
            throw PakfsException.unreadable(source, e);
        }
    }

    private void addFolder(Path folder, String destination, Set<String> switches) throws PakfsException {
        HostFolder listed = HostFolder.list(folder, folder.toString(), ListingMode.LAYERS::followsLink);
        List<String> leftOut = new ArrayList<>(listed.specialFiles());
        for (Folder.Member file : listed.members()) {
            if (file.kind() == Folder.Kind.FILE) {
                String path = Names.normalize(destination + "/" + file.path());
                add(new Row(folder.resolve(file.path()), path, file.size(), file.modified(), switches, line));
            } else if (file.kind() == Folder.Kind.LINK) {
                leftOut.add(file.path());
            }
        }
        leftOut.forEach(path -> warnings.accept(folder.resolve(path) + SourceListing.NOT_A_FILE));
    }

    private void add(Row row) throws PakfsException {
        Row rival = byDestination.putIfAbsent(Names.fold(row.destination), row);
        if (row.destination.isEmpty()) {
            throw failure("its destination names no file", "Write one such as ../../../Game/Content/A.uasset");
        } else if (rival == null) {
            names.add(row.destination);
            rows.add(row);
        } else if (!Objects.equals(rival.source, row.source) || !rival.switches.equals(row.switches)) {
            throw PakfsException.output(
                    file,
                    row.destination + " in line " + line + " and " + rival.destination + " in line " + rival.line
                            + " have one name to the engine",
                    "Rename one or leave it out");
        }
    }

    private PakfsException failure(String problem, String remedy) {
        return new PakfsException(PakfsException.Kind.DAMAGED, file, "line " + line + ": " + problem, remedy);
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public boolean isDeleteRecord(int entry) {
        return rows.get(entry).source == null;
    }

    @Override
    public long size(int entry) {
        return rows.get(entry).size;
    }

    @Override
    public long modified(int entry) {
        return rows.get(entry).modified;
    }

    @Override
    public Content open(int entry) throws PakfsException {
        Path source = requireNonNull(rows.get(entry).source);
        HostFile host = HostFile.open(source, source.toString());
        if (host.size() != size(entry) || host.modified() != modified(entry)) {
            host.close();
            throw new PakfsException(
                    PakfsException.Kind.DAMAGED,
                    source,
                    "the file changed after it was listed",
                    "Pack again once the cook has ended");
        }
        return host;
    }
}
