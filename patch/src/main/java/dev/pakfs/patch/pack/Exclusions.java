package dev.pakfs.patch.pack;

import dev.pakfs.game.text.Glob;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Phrases;
import dev.pakfs.vfs.io.PakfsException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The patterns of {@code pack --exclude}. */
final class Exclusions {
    private final Map<String, Glob> patterns = new LinkedHashMap<>();

    Exclusions(List<String> patterns) throws PakfsException {
        for (String pattern : patterns) {
            this.patterns.put(pattern, new Glob(pattern));
        }
    }

    boolean excludes(String path) {
        return patterns.values().stream().anyMatch(glob -> glob.matches(path));
    }

    boolean keeps(BuildFile file) {
        return patterns.isEmpty() || !excludes(file.path());
    }

    /** Says what was left out, and warns of a pattern that is probably not what the user meant. */
    void report(Inventory source, JobContext context) {
        List<BuildFile> excluded =
                source.files().stream().filter(file -> !keeps(file)).toList();
        List<String> paths = excluded.stream().map(BuildFile::path).toList();
        if (!paths.isEmpty()) {
            context.notes()
                    .accept("--exclude left out " + Phrases.count(paths.size(), "file") + ": " + Phrases.firstFew(paths)
                            + ".");
        }
        Consumer<String> warnings = context.options().warnings();
        patterns.forEach((pattern, glob) -> {
            if (paths.stream().noneMatch(glob::matches)) {
                warnings.accept("--exclude " + pattern + ": it matches no file. Spell paths as pakfs ls does.");
            }
        });
        Set<String> packages = excluded.stream().map(BuildFile::packageKey).collect(Collectors.toSet());
        List<String> parts = source.files().stream()
                .filter(file -> !packages.isEmpty() && packages.contains(file.packageKey()) && keeps(file))
                .map(BuildFile::path)
                .toList();
        if (!parts.isEmpty()) {
            warnings.accept("--exclude left out only some files of a package, and kept " + Phrases.firstFew(parts)
                    + ". End the pattern in .* to leave out all.");
        }
    }
}
