package dev.pakfs.cli.files;

import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.query.Selection;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.Source;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that narrow {@code ls} and {@code extract} to some of the files. */
final class FilterArguments {
    @Option(
            names = "--include",
            paramLabel = "GLOB",
            description = "Only the files that match, or those of a package. Repeatable.")
    List<String> patterns = new ArrayList<>();

    @Option(
            names = "--class",
            paramLabel = "CLASS",
            description = "Only packages with an asset of this class, such as Texture2D or '*Table'. Repeatable.")
    List<String> classes = new ArrayList<>();

    boolean isEmpty() {
        return patterns.isEmpty() && classes.isEmpty();
    }

    /** Takes the globs that were typed after the sources for patterns, and gives the sources. */
    List<String> withoutGlobs(List<String> arguments) {
        int end = arguments.size();
        while (end > 1 && isGlob(arguments.get(end - 1))) {
            patterns.add(arguments.get(--end));
        }
        return arguments.subList(0, end);
    }

    /** A glob for containers is one that the shell could not expand, and stays a source that is missing. */
    private static boolean isGlob(String text) {
        return (text.contains("*") || text.contains("?"))
                && !Source.exists(text)
                && !ContainerFiles.namesContainer(text);
    }

    int[] select(Build build, ContentView view) throws PakfsException {
        return Selection.of(build, view, patterns, classes);
    }
}
