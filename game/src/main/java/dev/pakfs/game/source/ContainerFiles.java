package dev.pakfs.game.source;

import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that belong together by name: {@code X.pak}, {@code X.utoc}, {@code X.ucas} and {@code X_s1.ucas}. */
public final class ContainerFiles {
    public static final String PAK = ".pak";
    public static final String TOC = ".utoc";
    static final String DATA = ".ucas";

    private static final Pattern PARTITION = Pattern.compile("(.*)_s\\d+", Pattern.CASE_INSENSITIVE);

    private ContainerFiles() {}

    /** In lower case, with its dot; or empty. */
    static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        return Names.fold(name.substring(stem(name).length()));
    }

    public static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** The host's file beside this one that has its stem and the suffix. */
    static Optional<Path> find(Path file, String suffix) {
        return find(Origin.HOST, file, suffix);
    }

    static Optional<Path> find(Origin origin, Path file, String suffix) {
        return origin.sibling(file, stem(String.valueOf(file.getFileName())) + suffix);
    }

    /** The host's {@code .utoc} that a {@code .ucas} belongs to. */
    static Optional<Path> tocOf(Path data) {
        return tocOf(Origin.HOST, data);
    }

    static Optional<Path> tocOf(Origin origin, Path data) {
        Matcher partition = PARTITION.matcher(stem(String.valueOf(data.getFileName())));
        Optional<Path> own = find(origin, data, TOC);
        return own.isEmpty() && partition.matches() ? origin.sibling(data, partition.group(1) + TOC) : own;
    }

    /** The names of a container's file and of all that belong with it. */
    static List<String> all(Path file) {
        Path main = extension(file).equals(DATA) ? tocOf(file).orElse(file) : file;
        Set<Path> files = new LinkedHashSet<>(List.of(file));
        for (String suffix : List.of(PAK, TOC, DATA, ".sig")) {
            find(main, suffix).ifPresent(files::add);
        }
        for (int index = 1; find(main, "_s" + index + DATA).isPresent(); index++) {
            find(main, "_s" + index + DATA).ifPresent(files::add);
        }
        return files.stream().map(path -> String.valueOf(path.getFileName())).toList();
    }
}
