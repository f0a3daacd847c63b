package dev.pakfs.report.usage;

import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Matches the paths that no container is expected to hold: the containers themselves, staged files and saves. */
public final class NonContainerPaths implements Predicate<String> {

    private final List<File> roots;
    private final Map<File, Map<String, File>> listings = new HashMap<>();

    /** The sources are as the user gave them. Only local ones are searched for staged files. */
    public NonContainerPaths(List<String> sources) {
        roots = sources.stream()
                .map(File::new)
                .filter(File::exists)
                .map(NonContainerPaths::root)
                .distinct()
                .toList();
    }

    /** The folder above the game's, for a source in {@code <Project>/Content/Paks}. */
    private static File root(File source) {
        for (Path at = source.toPath().toAbsolutePath().normalize(); at != null; at = at.getParent()) {
            if (Names.fold(at.toString().replace('\\', '/')).endsWith("/content/paks")) {
                return at.resolve("../../..").normalize().toFile();
            }
        }
        return source;
    }

    @Override
    public boolean test(String path) {
        List<String> segments = Names.segments(Names.fold(Names.normalize(path)));
        int content = segments.indexOf("content");
        return ContainerFiles.namesContainer(path)
                || segments.subList(0, content < 0 ? segments.size() : content).contains("saved")
                || roots.stream().anyMatch(root -> has(root, segments));
    }

    private boolean has(File root, List<String> segments) {
        File at = root;
        for (String segment : segments) {
            at = listings.computeIfAbsent(at, NonContainerPaths::list).get(segment);
            if (at == null) {
                return false;
            }
        }
        return at.isFile();
    }

    private static Map<String, File> list(File folder) {
        Map<String, File> children = new HashMap<>();
        File[] files = folder.listFiles();
        for (File file : files == null ? new File[0] : files) {
            children.put(Names.fold(file.getName()), file);
        }
        return children;
    }
}
